import { call } from "../../api/client";
import type { Agent, AgentConfig } from "../../api/types.gen";
import { useApp } from "../../state/app";
import { showDialog } from "../../ui/dialogs";
import { FormDialog } from "../../ui/FormDialog";
import { TextField } from "../../ui/TextField";

export function askToEdit({ config, traits }: Agent) {
  showForm(`Edit ${traits.label}`, "Save", config);
}

/** Adds a copy of the agent's harness that keeps its sign-in in a folder of its own. */
export function askToAddAccount({ config: { kind, path } }: Agent) {
  const { agents } = useApp.getState();
  const taken = agents.map(({ config }) => config.name);
  let number = 2;
  while (taken.includes(`${kind}-${number}`)) number++;
  const name = `${kind}-${number}`;
  const label = agents.find(({ config }) => config.name === kind)?.traits.label;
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
      <p>Its threads stay readable, but cannot go on. Its configuration folder is left as it is.</p>
    </FormDialog>
  ));
}
