import { createElement, Suspense } from "react";
import { call, problemOf } from "../../api/client";
import type { Revert, RewindParams, Rewound } from "../../api/types.gen";
import { showDialog } from "../../ui/dialogs";
import { lazy } from "../../ui/lazy";
import { toast, toastError } from "../../ui/toast";
import { refreshChanges } from "../changes/open";

const RewindDialog = lazy(() => import("./RewindDialog"));

export type Target = Pick<RewindParams, "beforeTurn" | "onlyTurn" | "beforeCall" | "undo" | "revert" | "adopt">;

/** Previews a rewind and offers to make it. With `then`, the conversation is always rewound, and that runs afterwards. */
export function openRewind(thread: string, { then: resend, ...target }: Target & { then?: () => void }) {
  showDialog((onClose) =>
    createElement(Suspense, null, createElement(RewindDialog, { thread, target, resend, onClose })),
  );
}

/** Reverts a file or a hunk at once, unless that needs a choice. */
export function revert(thread: string, revert: Revert): Promise<void> {
  return orAsk(thread, { revert }, call("changes.revert", { thread, revert }));
}

function orAsk(thread: string, target: Target, attempt: Promise<Rewound>): Promise<void> {
  const offerUndo = ({ id, label }: Rewound) => {
    const run = () => void orAsk(thread, { undo: id }, call("rewind.undo", { thread, rewind: id }));
    refreshChanges();
    toast(label, { key: "revert", action: { label: "Undo", run } });
  };
  return attempt.then(offerUndo, (error) =>
    problemOf(error).code === "conflict" ? openRewind(thread, target) : toastError(error),
  );
}
