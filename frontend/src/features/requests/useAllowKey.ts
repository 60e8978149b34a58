import { useEffect, useEffectEvent, useState } from "react";
import { hasMod } from "../../ui/keys";
import { isAtThread } from "../composer/focus";
import { settleMs } from "./useAnswer";

const modifiers = ["Control", "Meta", "Shift", "Alt"];

/**
 * Runs `allow` on Mod-Enter, and says whether it would now. The key counts only after a pause,
 * so that one which is held, pressed twice or ends a burst of typing allows nothing.
 */
export function useAllowKey(ready: boolean, allow: () => void): boolean {
  const [still, setStill] = useState(true);
  const pressed = useEffectEvent((event: KeyboardEvent) => {
    const { key, repeat, shiftKey, altKey } = event;
    // A card that is out of view must leave the key to the one in view.
    if (!ready || key !== "Enter" || !hasMod(event) || shiftKey || altKey || !isAtThread(event)) return;
    event.preventDefault();
    if (still && !repeat) allow();
  });

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    function follow(event: KeyboardEvent) {
      if (modifiers.includes(event.key)) return;
      pressed(event);
      setStill(false);
      clearTimeout(timer);
      timer = setTimeout(() => setStill(true), settleMs);
    }
    window.addEventListener("keydown", follow);
    return () => {
      window.removeEventListener("keydown", follow);
      clearTimeout(timer);
    };
  }, []);
  return ready && still;
}
