import { useEffect, useEffectEvent } from "react";
import { useApp } from "../../state/app";

/**
 * Runs `read` for each new key, and again whenever calls have changed, one run at a time.
 * `current` turns false once a run's key is no longer wanted.
 */
export function useLive(key: object, read: (current: () => boolean) => Promise<void>) {
  const run = useEffectEvent(read);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new key starts over
  useEffect(() => {
    let [current, busy, due] = [true, false, false];
    async function catchUp() {
      due = true;
      if (busy) return;
      for (busy = true; due && current; ) {
        due = false;
        await run(() => current);
      }
      busy = false;
    }
    void catchUp();
    const unsubscribe = useApp.subscribe((app, before) => app.callChanges !== before.callChanges && catchUp());
    return () => {
      current = false;
      unsubscribe();
    };
  }, [key]);
}
