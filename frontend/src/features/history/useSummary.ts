import { useState } from "react";
import { call } from "../../api/client";
import type { CallCounts, CallFilter, CallSummary } from "../../api/types.gen";
import { useLive } from "./useLive";

/** How many requests go into counting the matches of a text or file. */
const mostRounds = 15;

export function sum(counts: CallCounts[]): Required<CallCounts> {
  const of = (name: keyof CallCounts) => counts.reduce((total, count) => total + (count[name] ?? 0), 0);
  return {
    running: of("running"),
    ok: of("ok"),
    failed: of("failed"),
    denied: of("denied"),
    interrupted: of("interrupted"),
  };
}

/** The counts for a filter, kept current. One that still has a `next` leaves out the oldest matches. */
export function useSummary(filter: CallFilter): CallSummary | undefined {
  const [shown, setShown] = useState<{ filter: CallFilter; summary: CallSummary }>();
  useLive(filter, async (current) => {
    const offsetMinutes = -new Date().getTimezoneOffset();
    try {
      let summary = await call("history.summary", { filter, offsetMinutes });
      for (let round = 1; summary.next && round < mostRounds && current(); round++) {
        // A recount shows only when it is complete, so that the numbers do not dip.
        if (shown?.filter !== filter) setShown({ filter, summary });
        const { since, until, next, bars = [] } = summary;
        const more = await call("history.summary", {
          filter: { ...filter, since, until },
          cursor: next,
          offsetMinutes,
        });
        summary = { ...more, bars: bars.map((bar, at) => sum([bar, more.bars?.[at] ?? {}])) };
      }
      if (current()) setShown({ filter, summary });
    } catch {
      // The list names the cause.
      if (current()) setShown(undefined);
    }
  });
  return shown?.summary;
}
