import { Suspense } from "react";
import type { Goal } from "../../api/types.gen";
import { showDialog } from "../../ui/dialogs";
import { lazy } from "../../ui/lazy";

const GoalDialog = lazy(() => import("./GoalDialog"));

/** Asks for a new goal, or for changes to the one given. */
export function askForGoal(thread: string, goal?: Goal) {
  showDialog((close) => (
    <Suspense>
      <GoalDialog thread={thread} goal={goal} onClose={close} />
    </Suspense>
  ));
}
