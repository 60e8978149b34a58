import { useLayoutEffect, useRef, useState } from "react";
import type { Mode } from "../../api/types.gen";

const settleAfterMs = 800;

export interface ModeCycle {
  /** The mode that the user has stepped to, which does not hold yet. */
  proposed: Mode | undefined;
  step: () => void;
  /** Makes the proposed mode hold. */
  settle: () => void;
  cancel: () => void;
}

/**
 * Steps through the modes. A mode holds at once for a running turn, so one that is only passed must not be applied:
 * it holds when the user rests on it. `full` is left to the picker, where no habit of the fingers can reach it.
 */
export function useModeCycle(mode: Mode, offered: readonly Mode[], apply: (mode: Mode) => void): ModeCycle {
  const [proposed, setProposed] = useState<Mode>();
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const latest = useRef(settle);
  useLayoutEffect(() => {
    latest.current = settle;
  });

  function cancel() {
    clearTimeout(timer.current);
    setProposed(undefined);
  }

  function settle() {
    cancel();
    if (proposed) apply(proposed);
  }

  function step() {
    const ring: Mode[] = offered.filter((offer) => offer !== "full");
    const next = ring[(ring.indexOf(proposed ?? mode) + 1) % ring.length];
    cancel();
    if (next === mode) return;
    setProposed(next);
    // The timer outlives the composer, so that a step just before leaving the thread still counts.
    timer.current = setTimeout(() => latest.current(), settleAfterMs);
  }

  return { proposed, step, settle, cancel };
}
