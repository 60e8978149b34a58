import { Suspense } from "react";
import { showDialog } from "../../ui/dialogs";
import { lazy } from "../../ui/lazy";

const ShortcutSheet = lazy(() => import("./ShortcutSheet"));

export function openSheet() {
  showDialog((close) => (
    <Suspense>
      <ShortcutSheet onClose={close} />
    </Suspense>
  ));
}
