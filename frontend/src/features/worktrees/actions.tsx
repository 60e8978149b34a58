import { Suspense } from "react";
import { call } from "../../api/client";
import type { Thread } from "../../api/types.gen";
import { navigate } from "../../state/app";
import { showDialog } from "../../ui/dialogs";
import { lazy } from "../../ui/lazy";
import { toast, toastError } from "../../ui/toast";

const MergeDialog = lazy(() => import("./MergeDialog"));

export function askToMerge(thread: Thread) {
  showDialog((close) => (
    <Suspense>
      <MergeDialog thread={thread} onClose={close} />
    </Suspense>
  ));
}

const review = { label: "Review", run: () => navigate({ settings: "worktrees" }) };

/** Says what keeps the worktree of a thread that was just archived or deleted, if anything does. */
export function reportKept({ worktree }: Thread) {
  if (!worktree) return;
  call("worktree.release", { root: worktree.root }).then(({ holds, fixed }) => {
    const detail = `${fixed ? "Because" : "It holds"} ${holds?.join("; ")}.`;
    if (holds) toast(`Kept the worktree of \`${worktree.branch}\``, { detail, action: fixed ? undefined : review });
  }, toastError);
}

/** Says how many worktrees a project that was just removed leaves behind, if any. */
export function reportKeptOf(project: string) {
  call("worktree.leftovers", {}).then((leftovers) => {
    const kept = leftovers.filter((left) => left.project === project && left.holds);
    const detail = kept.map(({ worktree }) => `\`${worktree.branch}\``).join(", ");
    if (kept.length > 0) toast("Kept the worktrees that hold work", { detail, action: review });
  }, toastError);
}
