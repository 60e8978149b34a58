import { type KeyboardEvent, Suspense, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Thread } from "../../api/types.gen";
import { hrefOf, useProject } from "../../state/app";
import { IconButton } from "../../ui/Button";
import { isComposing } from "../../ui/keys";
import { lazyPart } from "../../ui/lazyPart";
import { useActions } from "../palette/actions";
import { ClosePane } from "../panes/ClosePane";
import { useRaceAction } from "../races/open";
import { shipAction } from "../ship/open";
import { titleOf } from "../sidebar/sections";
import { ThreadMenu } from "../sidebar/ThreadMenu";
import { updateThread } from "../sidebar/threadActions";
import { useTerminalAction } from "../terminal/TerminalSlot";
import { type HeaderAction, useFolding } from "./headerActions";
import { useTabActions } from "./Tabs";

const CallerLink = lazyPart(() => import("../delegates/CallerLink"));
const BranchButton = lazyPart(() => import("../worktrees/BranchButton"));

/** The thread is undefined until something is known of it. */
export function ThreadHeader({ thread, find }: { thread: Thread | undefined; find: HeaderAction | false }) {
  const project = useProject(thread?.project);
  const actions = [
    useRaceAction(thread),
    find,
    useTerminalAction(thread),
    thread && shipAction(thread),
    ...useTabActions(thread),
  ];
  useActions(actions);
  const { ref, shown, folded, captioned } = useFolding(
    actions.filter((action) => !!action),
    !!thread?.worktree,
  );
  return (
    <header ref={ref} className="view-header thread-header">
      {project && (
        <>
          <a className="truncate" href={hrefOf({ project: project.id })} title={`New thread in ${project.path}`}>
            {project.name}
          </a>
          <span className="dim">/</span>
        </>
      )}
      <Suspense>{thread?.parent && <CallerLink id={thread.parent} />}</Suspense>
      {thread ? <Title thread={thread} /> : <h1 className="dim">Thread</h1>}
      <Suspense>{thread?.worktree && <BranchButton thread={thread} worktree={thread.worktree} />}</Suspense>
      {shown.map(({ label, caption, icon, expanded, onSelect }) => (
        <IconButton
          key={label}
          icon={icon}
          label={label}
          caption={captioned ? caption : undefined}
          aria-expanded={expanded}
          onClick={onSelect}
        />
      ))}
      {thread && <ThreadMenu thread={thread} leading={folded} />}
      <ClosePane />
    </header>
  );
}

/** A click turns the title into a field. Enter or leaving saves it, and Escape does not. */
function Title({ thread }: { thread: Thread }) {
  const [editing, setEditing] = useState(false);
  const button = useRef<HTMLButtonElement>(null);

  function save(typed: string) {
    const title = typed.trim();
    setEditing(false);
    if (title && title !== thread.title) void updateThread(thread, { title });
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>) {
    if (isComposing(event) || (event.key !== "Enter" && event.key !== "Escape")) return;
    // Escape would go on to stop the turn, and Enter to press the button.
    event.preventDefault();
    event.stopPropagation();
    const field = event.currentTarget;
    if (event.key === "Escape") field.value = thread.title;
    flushSync(() => field.blur());
    button.current?.focus();
  }

  return (
    <h1 className="grow">
      {editing ? (
        <input
          ref={focusAndSelect}
          className="field"
          aria-label="Thread title"
          defaultValue={thread.title}
          onKeyDown={onKeyDown}
          onBlur={(event) => save(event.target.value)}
        />
      ) : (
        <button ref={button} type="button" className="truncate" title="Rename" onClick={() => setEditing(true)}>
          {titleOf(thread)}
        </button>
      )}
    </h1>
  );
}

function focusAndSelect(field: HTMLInputElement | null) {
  field?.focus();
  field?.select();
}
