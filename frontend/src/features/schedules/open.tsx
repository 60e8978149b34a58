import { Suspense } from "react";
import type { ScheduleSummary } from "../../api/types.gen";
import { showDialog } from "../../ui/dialogs";
import { lazy } from "../../ui/lazy";

const ScheduleDialog = lazy(() => import("./ScheduleDialog"));

/** Opens the form of a schedule, or with none of a new one. */
export function editSchedule(edited?: ScheduleSummary) {
  showDialog((close) => (
    <Suspense>
      <ScheduleDialog edited={edited} onClose={close} />
    </Suspense>
  ));
}
