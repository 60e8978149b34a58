import { GitCommitHorizontal } from "lucide-react";
import { Suspense } from "react";
import type { Thread } from "../../api/types.gen";
import { showDialog } from "../../ui/dialogs";
import { lazy } from "../../ui/lazy";
import { lazyPart } from "../../ui/lazyPart";
import type { HeaderAction } from "../thread/headerActions";

const ShipDialog = lazy(() => import("./ShipDialog"));
const PullRequestBar = lazyPart(() => import("./PullRequestBar"));

export function openShip(thread: Thread) {
  showDialog((close) => (
    <Suspense>
      <ShipDialog thread={thread} onClose={close} />
    </Suspense>
  ));
}

export function shipAction(thread: Thread): HeaderAction {
  return {
    icon: GitCommitHorizontal,
    label: "Commit and push",
    caption: "Commit",
    rank: 1,
    onSelect: () => openShip(thread),
  };
}

export function PullRequestSlot({ thread }: { thread: Thread }) {
  return (
    <Suspense>
      <PullRequestBar thread={thread} />
    </Suspense>
  );
}
