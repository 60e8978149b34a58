import { type RefObject, useEffect, useRef } from "react";

/**
 * Whether Shift-Tab should leave a field that otherwise takes that key. It does when the
 * focus came in by Shift-Tab, or after an Escape that had nothing else to do.
 */
export function useWayBack(field: RefObject<HTMLElement | null>): RefObject<boolean> {
  const leaving = useRef(false);
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    function follow({ key, shiftKey, target, defaultPrevented }: KeyboardEvent) {
      if (key === "Shift") return;
      leaving.current = target === field.current ? key === "Escape" && !defaultPrevented : key === "Tab" && shiftKey;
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
