import { Suspense } from "react";
import type { Overrun } from "../../api/types.gen";
import { showDialog } from "../../ui/dialogs";
import { lazy } from "../../ui/lazy";

const BudgetDialog = lazy(() => import("./BudgetDialog"));

/** A budget that has stopped a turn, and how to go on with that. */
export interface Raise {
  overrun: Overrun;
  goOn: () => void;
}

export function askForBudgets(thread: string, raise?: Raise) {
  showDialog((close) => (
    <Suspense>
      <BudgetDialog thread={thread} raise={raise} onClose={close} />
    </Suspense>
  ));
}
