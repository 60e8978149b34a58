import {
  CircleAlert,
  CircleCheck,
  CircleDashed,
  Ellipsis,
  KeyRound,
  Pencil,
  Settings2,
  Trash2,
  UserPlus,
} from "lucide-react";
import { useState } from "react";
import type { Account, Agent, Problem } from "../../api/types.gen";
import { navigate, useApp } from "../../state/app";
import { Button, IconButton } from "../../ui/Button";
import { CopyButton } from "../../ui/CopyButton";
import { formatPath, plural } from "../../ui/format";
import { Menu, type MenuItem } from "../../ui/Menu";
import { CodeText, ProblemView } from "../../ui/ProblemView";
import { Spinner } from "../../ui/Spinner";
import { askToAddProvider } from "../models/dialogs";
import { askToAddAccount, askToEdit, askToRemove, isCommand } from "./agentForms";

export function AgentRow({ agent }: { agent: Agent }) {
  const { traits, info, config, checking, problem } = agent;
  const home = useApp((app) => app.home);
  const { icon, word, tone } = stateOf(agent);
  const places = [info.path ?? config.path, config.configDir].flatMap((path) => (path ? formatPath(path, home) : []));
  if (config.args) places[0] = [places[0], ...config.args].join(" ");
  return (
    <li className="agent" aria-label={traits.label}>
      <span className={`agent-icon ${tone}`}>{icon}</span>
      <div className="hstack">
        <b className="truncate">{traits.label}</b>
        <span className="grow dim truncate">
          {traits.builtIn ? info.models && plural(info.models.length, "model") : info.version}
        </span>
        <span className={`agent-state ${tone}`}>{word}</span>
        <AgentMenu agent={agent} />
      </div>
      {(info.account || places.length > 0) && (
        <p className="agent-facts dim small">
          {info.account && <AccountView account={info.account} />}
          {places.map((path) => (
            <span key={path}>{path}</span>
          ))}
        </p>
      )}
      {traits.caveat && <p className="dim small">{traits.caveat}</p>}
      {!checking && problem && <Remedy agent={agent} />}
    </li>
  );
}

function stateOf({ checking, problem, traits }: Agent) {
  if (checking) return { icon: <Spinner />, word: "Checking…", tone: "dim" };
  if (!problem) return { icon: <CircleCheck />, word: "Ready", tone: "good" };
  if (problem.code === "missing") return { icon: <CircleDashed />, word: "Not found", tone: "dim" };
  if (problem.code === "signedOut")
    return { icon: <KeyRound />, word: traits.builtIn ? "Needs a model" : "Not signed in", tone: "ask" };
  return { icon: <CircleAlert />, word: "Not working", tone: "bad" };
}

function Remedy({ agent: { problem, traits, config } }: { agent: Agent }) {
  if (problem && traits.builtIn) return <ModelsStep problem={problem} />;
  if (problem?.code === "signedOut" && traits.signInCommand) return <SignInStep command={traits.signInCommand} />;
  // Installing does not mend a configured path that is wrong.
  if (problem?.code === "missing" && !config.path) return <InstallStep command={traits.installCommand} />;
  return problem && <ProblemView problem={problem} />;
}

const openModels = () => navigate({ settings: "models" });

function ModelsStep({ problem }: { problem: Problem }) {
  return (
    <div className="agent-step vstack">
      <p>
        <CodeText text={`${problem.message} Reins' own agent needs only an API key or a local model.`} />
      </p>
      <div className="hstack">
        <Button onClick={askToAddProvider}>Add a provider…</Button>
        <Button variant="ghost" onClick={openModels}>
          Model settings
        </Button>
      </div>
    </div>
  );
}

/** One quiet line, since few people want every agent. */
function InstallStep({ command }: { command: string }) {
  return (
    <p className="agent-install hstack dim small">
      <span>
        To install it: <code>{command}</code>
      </span>
      <CopyButton text={command} label="Copy the command" />
    </p>
  );
}

function SignInStep({ command }: { command: string }) {
  return (
    <div className="agent-step">
      <p>Sign in from a terminal, then check again:</p>
      <div className="agent-command hstack">
        <code className="grow">{command}</code>
        <CopyButton text={command} label="Copy the command" />
      </div>
    </div>
  );
}

/** The address stays off the screen, and so off a shared one, until it is asked for. */
function AccountView({ account: { label, address } }: { account: Account }) {
  const [shown, setShown] = useState(false);
  return (
    <span>
      {label}{" "}
      {address && (
        <button type="button" className="agent-address" onClick={() => setShown(!shown)}>
          {shown ? address : "Show account"}
        </button>
      )}
    </span>
  );
}

function AgentMenu({ agent }: { agent: Agent }) {
  const label = `Set up ${agent.traits.label}`;
  if (agent.traits.builtIn) return <IconButton icon={Settings2} size="small" label={label} onClick={openModels} />;
  const items: MenuItem[] = [{ label: "Edit…", icon: Pencil, onSelect: () => askToEdit(agent) }];
  if (!isCommand(agent))
    items.push({ label: "Add another account…", icon: UserPlus, onSelect: () => askToAddAccount(agent) });
  if (isCommand(agent) || agent.config.name !== agent.config.kind) {
    items.push({ label: "Remove…", icon: Trash2, danger: true, separated: true, onSelect: () => askToRemove(agent) });
  }
  return (
    <Menu
      label={label}
      placement="bottom-end"
      items={items}
      trigger={(props) => <IconButton icon={Ellipsis} size="small" label={label} {...props} />}
    />
  );
}
