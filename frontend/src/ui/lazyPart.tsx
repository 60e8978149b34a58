import type { ComponentType } from "react";
import { Button } from "./Button";
import { lazy } from "./lazy";

/** `lazy` for a part that loads unasked. If the server goes away just as it is fetched, the screen around it stays. */
export function lazyPart<Props extends object>(load: () => Promise<{ default: ComponentType<Props> }>) {
  return lazy<Props>(() => load().catch(() => ({ default: Missing })));
}

/** A browser does not fetch a failed module again. */
function Missing() {
  return (
    <Button size="small" onClick={() => location.reload()}>
      Reload to show this part
    </Button>
  );
}
