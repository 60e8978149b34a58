import {
  Archive,
  ArchiveRestore,
  CheckCheck,
  Columns2,
  Ellipsis,
  FileBraces,
  FileText,
  Forward,
  Gauge,
  GitMerge,
  Pencil,
  Pin,
  PinOff,
  Repeat,
  SquareTerminal,
  Target,
  Trash2,
} from "lucide-react";
import { use } from "react";
import type { Thread } from "../../api/types.gen";
import { navigate, useAgent, useApp } from "../../state/app";
import { openBeside, PaneContext } from "../../state/panes";
import { IconButton } from "../../ui/Button";
import { Menu, type MenuItem } from "../../ui/Menu";
import { askForBudgets } from "../budgets/open";
import { askForGoal } from "../goals/open";
import { continueInTerminal } from "../imports/AwayNotice";
import { Listed } from "../palette/actions";
import { openReplay } from "../races/open";
import { showPanel } from "../terminal/panel";
import { askToMerge } from "../worktrees/actions";
import { titleOf } from "./sections";
import {
  archiveThread,
  askToDelete,
  askToRename,
  continueInNewThread,
  exportThread,
  updateThread,
} from "./threadActions";

/** `leading` are the actions that a header has no room for. */
export function ThreadMenu({ thread, size, leading = [] }: { thread: Thread; size?: "small"; leading?: MenuItem[] }) {
  const { pinned, archived, unread } = thread;
  const resumable = useAgent(thread.settings.backend)?.traits.terminal && !archived;
  const aside = useApp(({ panes }) => panes.length > 0 && panes.every((pane) => pane.thread !== thread.id));
  const items: (MenuItem | false | undefined)[] = [
    ...leading,
    aside && { label: "Open beside", icon: Columns2, onSelect: () => openBeside(thread.id) },
    { label: "Rename…", icon: Pencil, separated: leading.length > 0, onSelect: () => askToRename(thread) },
    !archived && {
      label: pinned ? "Unpin" : "Pin",
      icon: pinned ? PinOff : Pin,
      onSelect: () => updateThread(thread, { pinned: !pinned }),
    },
    unread && { label: "Mark as read", icon: CheckCheck, onSelect: () => updateThread(thread, { unread: false }) },
    !!thread.worktree?.base &&
      !archived && {
        label: `Merge into ${thread.worktree.base}…`,
        description: `${thread.worktree.branch}, port ${thread.worktree.port}`,
        icon: GitMerge,
        onSelect: () => askToMerge(thread),
      },
    !archived &&
      !leading.some(({ label }) => label === "Terminal") && {
        label: "Open a terminal",
        icon: SquareTerminal,
        onSelect: () => {
          navigate({ thread: thread.id });
          showPanel(thread.id);
        },
      },
    !archived && { label: "Set a goal…", icon: Target, onSelect: () => askForGoal(thread.id) },
    !archived && { label: "Budgets…", icon: Gauge, onSelect: () => askForBudgets(thread.id) },
    {
      label: "Continue in a new thread",
      icon: Forward,
      separated: true,
      onSelect: () => continueInNewThread(thread.id),
    },
    resumable && {
      label: "Continue in the terminal",
      icon: SquareTerminal,
      onSelect: () => continueInTerminal(thread),
    },
    { label: "Replay…", icon: Repeat, onSelect: () => openReplay(thread.project, thread) },
    { label: "Export as Markdown", icon: FileText, separated: true, onSelect: () => exportThread(thread, "md") },
    { label: "Export as JSON", icon: FileBraces, onSelect: () => exportThread(thread, "json") },
    {
      label: archived ? "Restore" : "Archive",
      icon: archived ? ArchiveRestore : Archive,
      separated: true,
      onSelect: () => (archived ? updateThread(thread, { archived: false }) : archiveThread(thread)),
    },
    { label: "Delete…", icon: Trash2, danger: true, onSelect: () => askToDelete(thread) },
  ];
  const label = `Actions for ${titleOf(thread)}`;
  const inPane = use(PaneContext) === thread.id;
  return (
    <>
      {inPane && <Listed actions={items.slice(leading.length)} group="Thread" />}
      <Menu
        label={label}
        placement="bottom-end"
        items={items.filter((item) => !!item)}
        trigger={(props) => <IconButton icon={Ellipsis} label={label} title="Thread actions" size={size} {...props} />}
      />
    </>
  );
}
