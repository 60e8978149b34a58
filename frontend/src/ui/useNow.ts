import { useSyncExternalStore } from "react";

/** One timer for all who read the time at the same pace. It runs only while someone does. */
function clock(periodMs: number) {
  const readers = new Set<() => void>();
  let timer: ReturnType<typeof setInterval> | undefined;
  return {
    subscribe(reader: () => void) {
      readers.add(reader);
      timer ??= setInterval(() => {
        if (!document.hidden) for (const notify of readers) notify();
      }, periodMs);
      return () => {
        readers.delete(reader);
        if (readers.size > 0) return;
        clearInterval(timer);
        timer = undefined;
      };
    },
    read: () => Math.round(Date.now() / 1000) * 1000,
  };
}

const clocks = { second: clock(1000), minute: clock(60_000) };

/** The time in milliseconds, to the second. The component renders again at the given pace. */
export function useNow(pace: keyof typeof clocks = "second"): number {
  return useSyncExternalStore(clocks[pace].subscribe, clocks[pace].read);
}
