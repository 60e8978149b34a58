import { SquareTerminal } from "lucide-react";
import { Suspense } from "react";
import type { Thread } from "../../api/types.gen";
import { lazy } from "../../ui/lazy";
import { ErrorBoundary } from "../connection/ErrorBoundary";
import { useShortcut } from "../palette/actions";
import { keys } from "../palette/keys";
import type { HeaderAction } from "../thread/headerActions";
import { hidePanel, showPanel, usePanels } from "./panel";

const TerminalPanel = lazy(() => import("./TerminalPanel"));

function useShown(thread: Thread | undefined) {
  return usePanels(({ shown }) => !!thread && shown[thread.id] !== undefined);
}

export function useTerminalAction(thread: Thread | undefined): HeaderAction | undefined {
  const expanded = useShown(thread);
  if (!thread || thread.archived) return undefined;
  const onSelect = () => (expanded ? hidePanel : showPanel)(thread.id);
  return {
    icon: SquareTerminal,
    label: "Terminal",
    caption: "Terminal",
    keys: keys.terminal,
    rank: 2,
    expanded,
    onSelect,
  };
}

/** The place of the panel, and its shortcut. */
export function TerminalSlot({ thread }: { thread: Thread }) {
  const { id, archived } = thread;
  const shown = useShown(thread);
  const toggle = () => (document.activeElement?.closest(".terminal-panel") ? hidePanel : showPanel)(id);
  useShortcut(keys.terminal, !archived && toggle);

  if (!shown || archived) return null;
  return (
    <ErrorBoundary resetKey={id}>
      <Suspense>
        <TerminalPanel thread={thread} />
      </Suspense>
    </ErrorBoundary>
  );
}
