import { type RefObject, useEffect, useRef } from "react";
import { isTab } from "../../ui/keys";

/**
 * Whether Shift-Tab should leave a field that otherwise takes that key. It does when the
 * focus came in by Shift-Tab, or after an Escape that had nothing else to do.
 */
export function useWayBack(field: RefObject<HTMLElement | null>): RefObject<boolean> {
  const leaving = useRef(false);
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    function follow(event: KeyboardEvent) {
      const { key, shiftKey, target, defaultPrevented } = event;
      if (key === "Shift") return;
      leaving.current = target === field.current ? key === "Escape" && !defaultPrevented : isTab(event) && shiftKey;
    }
    function reset() {
      leaving.current = false;
    }
    window.addEventListener("keydown", follow, options);
    window.addEventListener("pointerdown", reset, options);
    return () => listening.abort();
  }, [field]);
  return leaving;
}
