import {
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleOff,
  Ellipsis,
  Pencil,
  Power,
  ShieldQuestion,
  Trash2,
} from "lucide-react";
import { type ReactNode, useState } from "react";
import { call, useOnline } from "../../api/client";
import type { MCPStatus, MCPTool } from "../../api/types.gen";
import { Button, IconButton } from "../../ui/Button";
import { plural } from "../../ui/format";
import { Menu } from "../../ui/Menu";
import { ProblemView } from "../../ui/ProblemView";
import { Spinner } from "../../ui/Spinner";
import { toastError } from "../../ui/toast";
import { reviewTrust } from "../projects/TrustDialog";
import { visible } from "../richtext/visible";
import { askToEdit, askToRemove, testServer } from "./serverForms";

const states: Record<MCPStatus["state"], { icon: ReactNode; word: string; tone: string }> = {
  notStarted: { icon: <CircleDashed />, word: "Not started", tone: "dim" },
  starting: { icon: <Spinner />, word: "Starting…", tone: "dim" },
  connected: { icon: <CircleCheck />, word: "Connected", tone: "good" },
  failed: { icon: <CircleAlert />, word: "Failed", tone: "bad" },
  disabled: { icon: <CircleOff />, word: "Disabled", tone: "dim" },
  notTrusted: { icon: <ShieldQuestion />, word: "Not trusted", tone: "ask" },
};

interface Props {
  status: MCPStatus;
  /** Set for a server of a project, which is changed in its file. */
  project?: string;
  reload: () => void;
}

export function ServerRow({ status, project, reload }: Props) {
  const { name, server, state, tools = [], problem } = status;
  const { icon, word, tone } = states[state];
  const online = useOnline();
  const target = server.url || [server.command, ...(server.args ?? [])].join(" ");
  return (
    <li className="agent mcp-server" aria-label={name}>
      <span className={`agent-icon ${tone}`}>{icon}</span>
      <div className="hstack">
        <b className="grow truncate">{visible(name)}</b>
        <span className={`agent-state ${tone}`} role="status">
          {word}
        </span>
        {project && state === "notTrusted" ? (
          <Button size="small" disabled={!online} onClick={() => reviewTrust(project)}>
            Review…
          </Button>
        ) : (
          state !== "disabled" && (
            <Button
              size="small"
              disabled={!online}
              onClick={() => state !== "starting" && testServer({ project, name }, reload)}
            >
              Test
            </Button>
          )
        )}
        {!project && <ServerMenu status={status} reload={reload} />}
      </div>
      <code className="dim truncate" title={target}>
        {visible(target)}
      </code>
      {problem && <ProblemView problem={problem} />}
      {state === "connected" && <Tools tools={tools} />}
    </li>
  );
}

function Tools({ tools }: { tools: MCPTool[] }) {
  const [open, setOpen] = useState(false);
  if (tools.length === 0) return <p className="dim small">No tools</p>;
  return (
    <details className="mcp-tools small" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="dim">{plural(tools.length, "tool")}</summary>
      {open && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        <ul className="plain-list" aria-label="Tools" tabIndex={0}>
          {tools.map(({ name, about }) => (
            <li key={name} className="truncate" title={about}>
              <code>{visible(name)}</code> <span className="dim">{about}</span>
            </li>
          ))}
        </ul>
      )}
    </details>
  );
}

function ServerMenu({ status, reload }: Props) {
  const { name, server } = status;
  const label = `Set up ${name}`;
  const toggle = () =>
    call("mcp.save", { replaces: name, name, server: { ...server, disabled: !server.disabled } }).then(
      reload,
      toastError,
    );
  return (
    <Menu
      label={label}
      placement="bottom-end"
      items={[
        { label: "Edit…", icon: Pencil, onSelect: () => askToEdit(status, reload) },
        { label: server.disabled ? "Enable" : "Disable", icon: Power, onSelect: toggle },
        { label: "Remove…", icon: Trash2, danger: true, separated: true, onSelect: () => askToRemove(name, reload) },
      ]}
      trigger={(props) => <IconButton icon={Ellipsis} size="small" label={label} {...props} />}
    />
  );
}
