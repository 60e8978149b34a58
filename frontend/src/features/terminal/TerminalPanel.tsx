import { ChevronDown, Play, Plus, RotateCw, Square, X } from "lucide-react";
import { type KeyboardEvent, Suspense, useRef } from "react";
import { call, useOnline } from "../../api/client";
import type { Action, Terminal, Thread } from "../../api/types.gen";
import { useQuery } from "../../api/useQuery";
import { useApp, useProject } from "../../state/app";
import { usePaneLabel } from "../../state/panes";
import { Button, IconButton } from "../../ui/Button";
import { Menu } from "../../ui/Menu";
import { ProblemView } from "../../ui/ProblemView";
import { Spinner } from "../../ui/Spinner";
import { toastError } from "../../ui/toast";
import { focusComposer } from "../composer/focus";
import { useActions } from "../palette/actions";
import { actionItems } from "./actionItems";
import { Grip } from "./Grip";
import { hidePanel, openTerminal, showTerminal, useIntent, usePanels } from "./panel";
import { Screen } from "./Screen";
import "./terminal.css";

export default function TerminalPanel({ thread: { id: thread, project } }: { thread: Thread }) {
  const changes = useApp((app) => app.terminalChanges);
  const { data: terminals = [], loading, problem, reload } = useQuery("terminals.list", { thread }, String(changes));
  const chosen = usePanels(({ shown }) => shown[thread]);
  const height = usePanels((panels) => panels.height);
  const opening = useIntent((intent) => intent.opening);
  const actions = useProject(project)?.actions ?? [];
  const online = useOnline();
  const currentTab = useRef<HTMLButtonElement>(null);
  const current = terminals.find(({ id }) => id === chosen) ?? terminals.at(-1);

  function close({ id }: Terminal) {
    call("terminal.close", { terminal: id }).catch(toastError);
    const next = terminals.findLast((other) => other.id !== id);
    if (!next) hidePanel(thread);
    else showTerminal(thread, current && current.id !== id ? current.id : next.id);
  }

  function restart({ id, name, command }: Terminal) {
    const action = command && actions.find((saved) => saved.name === name);
    if (action) return openTerminal(thread, { action });
    showTerminal(thread, id);
    return call("terminal.restart", { terminal: id }).catch(toastError);
  }

  const running = current?.status === "running";
  const stop = ({ id }: Terminal) => {
    showTerminal(thread, id);
    call("terminal.stop", { terminal: id }).catch(toastError);
  };
  useActions(
    current && online
      ? [
          running &&
            !!current.command && { label: `Stop ${current.name}`, icon: Square, onSelect: () => stop(current) },
          !running && { label: `Restart ${current.name}`, icon: RotateCw, onSelect: () => restart(current) },
          { label: `Close ${current.name}`, icon: X, deliberate: true, onSelect: () => close(current) },
        ]
      : [],
    "Terminal",
  );

  /** Escape on the panel's own controls must not stop the turn. */
  function leaveOnEscape(event: KeyboardEvent) {
    if (event.key !== "Escape" || document.querySelector(":popover-open")) return;
    event.preventDefault();
    focusComposer();
  }

  return (
    <section
      className="terminal-panel"
      aria-label={usePaneLabel("Terminal")}
      style={{ height }}
      onKeyDown={leaveOnEscape}
    >
      <Grip />
      <div className="terminal-bar">
        <ul className="terminal-tabs">
          {terminals.map((terminal) => (
            <li key={terminal.id}>
              <button
                type="button"
                ref={terminal === current ? currentTab : undefined}
                aria-current={terminal === current || undefined}
                title={terminal.command}
                onClick={() => showTerminal(thread, terminal.id)}
              >
                <Dot terminal={terminal} />
                <span className="truncate">{terminal.name}</span>
              </button>
              <IconButton icon={X} size="small" label={`Close ${terminal.name}`} onClick={() => close(terminal)} />
            </li>
          ))}
        </ul>
        <IconButton
          icon={Plus}
          size="small"
          label="New terminal"
          disabled={!online}
          onClick={() => openTerminal(thread)}
        />
        <span className="grow" />
        {online && current?.command && current.status === "running" && (
          <IconButton icon={Square} size="small" label={`Stop ${current.name}`} onClick={() => stop(current)} />
        )}
        <ActionMenu thread={thread} project={project} actions={actions} disabled={!online} />
        <IconButton icon={ChevronDown} size="small" label="Hide the terminal" onClick={() => hidePanel(thread)} />
      </div>
      {current ? (
        <Suspense>
          <Screen key={current.id} thread={thread} terminal={current} onLeave={() => currentTab.current?.focus()} />
        </Suspense>
      ) : (
        <div className="thread-placeholder">
          {problem ? (
            <ProblemView problem={problem} onRetry={reload} />
          ) : loading || opening ? (
            online && <Spinner label="Starting the terminal" />
          ) : (
            <p className="dim">No terminal is open. Terminals end when the server stops.</p>
          )}
        </div>
      )}
      <div className="terminal-status" role="status">
        {!online ? (
          <span className="ask">The server is away. What you type is not sent.</span>
        ) : (
          current &&
          current.status !== "running" && (
            <>
              <span className={failed(current) ? "bad" : "dim"}>{outcomeOf(current)}</span>
              <Button size="small" icon={RotateCw} onClick={() => restart(current)}>
                {current.command ? "Run again" : "Restart"}
              </Button>
            </>
          )
        )}
      </div>
    </section>
  );
}

function failed({ status, exitCode }: Terminal): boolean {
  return status === "exited" && exitCode !== 0;
}

function outcomeOf({ status, exitCode }: Terminal): string {
  return { running: "Running", stopped: "Stopped", exited: `Exited with code ${exitCode}` }[status];
}

function Dot({ terminal }: { terminal: Terminal }) {
  if (!terminal.command && terminal.status === "running") return null;
  const tone = failed(terminal) ? "bad" : { running: "accent", stopped: "dim", exited: "dim" }[terminal.status];
  return <span className={`dot ${tone}`} role="img" aria-label={`${outcomeOf(terminal)}:`} />;
}

interface ActionMenuProps {
  thread: string;
  project: string;
  actions: Action[];
  disabled: boolean;
}

function ActionMenu({ thread, project, actions, disabled }: ActionMenuProps) {
  const items = actionItems(thread, project, actions);
  return (
    <Menu
      label="Actions"
      placement="top-end"
      items={items}
      trigger={(props) => (
        <Button variant="ghost" size="small" icon={Play} disabled={disabled} {...props}>
          Actions
        </Button>
      )}
    />
  );
}
