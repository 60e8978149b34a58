import { call } from "../../api/client";
import type { Agent, AgentConfig } from "../../api/types.gen";
import { useApp } from "../../state/app";
import { showDialog } from "../../ui/dialogs";
import { FormDialog } from "../../ui/FormDialog";
import { LinesField, TextField } from "../../ui/TextField";

/** The kind of any program that speaks the Agent Client Protocol. */
const commandKind = "acp";

export const isCommand = ({ config }: Agent) => config.kind === commandKind;

export function askToEdit(agent: Agent) {
  if (isCommand(agent)) showCommandForm(`Edit ${agent.traits.label}`, "Save", agent.config);
  else showForm(`Edit ${agent.traits.label}`, "Save", agent.config);
}

export function askToAddCommand() {
  showCommandForm("Add an ACP agent", "Add");
}

/** The first of "name", "name-2" and so on that no agent has. */
function freeName(wanted: string): string {
  const taken = useApp.getState().agents.map(({ config }) => config.name);
  let number = 2;
  while (taken.includes(`${wanted}-${number}`)) number++;
  return taken.includes(wanted) ? `${wanted}-${number}` : wanted;
}

function showCommandForm(title: string, submitLabel: string, config?: AgentConfig) {
  function save(field: (name: string) => string) {
    const label = field("label");
    const words = label
      .toLowerCase()
      .slice(0, 32)
      .match(/[a-z0-9]+/g);
    const name = config?.name ?? freeName(words?.join("-") ?? "agent");
    const args = field("args")
      .split("\n")
      .flatMap((line) => line.trim() || []);
    return call("agent.save", { name, kind: commandKind, label, path: field("path"), args });
  }
  showDialog((close) => (
    <FormDialog title={title} submitLabel={submitLabel} onSubmit={save} onClose={close}>
      <p className="dim">
        Any program that speaks the Agent Client Protocol. Reins cannot make it ask before a call, so it runs with full
        access; whatever it does ask about comes to you.
      </p>
      <TextField
        label="Label"
        name="label"
        defaultValue={config?.label ?? config?.name}
        hint={config && `On the command line it is --backend ${config.name} --mode full.`}
        required
        data-autofocus
      />
      <TextField
        label="Program"
        name="path"
        defaultValue={config?.path}
        placeholder="A full path, or a name on your login shell's PATH"
        required
      />
      <LinesField label="Arguments, one per line" name="args" rows={3} defaultValue={config?.args?.join("\n")} />
    </FormDialog>
  ));
}

/** Adds a copy of the agent's harness that keeps its sign-in in a folder of its own. */
export function askToAddAccount({ config: { kind, path } }: Agent) {
  const name = freeName(kind);
  const number = name.slice(kind.length + 1);
  const label = useApp.getState().agents.find(({ config }) => config.name === kind)?.traits.label;
  showForm("Add another account", "Add", { name, kind, path, label: `${label} ${number}`, configDir: `~/.${name}` });
}

function showForm(title: string, submitLabel: string, config: AgentConfig) {
  const save = (field: (name: string) => string) =>
    call("agent.save", { ...config, label: field("label"), path: field("path"), configDir: field("configDir") });
  showDialog((close) => (
    <FormDialog title={title} submitLabel={submitLabel} onSubmit={save} onClose={close}>
      <TextField
        label="Label"
        name="label"
        defaultValue={config.label}
        placeholder="The standard name"
        hint={`On the command line it is --backend ${config.name}.`}
        data-autofocus
      />
      <TextField
        label="Configuration folder"
        name="configDir"
        defaultValue={config.configDir}
        required={config.name !== config.kind}
        placeholder="The usual one"
        hint="Holds the sign-in and the settings. Each account needs its own."
      />
      <TextField
        label="Program"
        name="path"
        defaultValue={config.path}
        placeholder="Found on your login shell's PATH"
      />
    </FormDialog>
  ));
}

export function askToRemove({ config, traits }: Agent) {
  const remove = () => call("agent.remove", { agent: config.name });
  showDialog((close) => (
    <FormDialog title={`Remove ${traits.label}?`} submitLabel="Remove" danger onSubmit={remove} onClose={close}>
      <p>Its threads stay readable, but cannot go on. Its own files are left as they are.</p>
    </FormDialog>
  ));
}
