import { useMemo, useRef, useState } from "react";
import { call, problemOf } from "../../api/client";
import type { CallEntry, CallFilter, CallPage, Problem } from "../../api/types.gen";
import { useApp } from "../../state/app";
import { useLive } from "./useLive";

export interface Calls {
  /** What these calls answer. */
  key?: object;
  calls: CallEntry[];
  /** The cursor of the older ones that are not loaded. */
  next?: number;
  /** Whether the last change was at the newest end. */
  refreshed?: boolean;
  problem?: Problem;
}

/** The most pages that are read to join new calls to those at hand. Past that, the list starts over. */
const mostPages = 20;

/** The calls that match, newest first and kept current. Those of an earlier filter stay while `loading`. */
export function useCalls(filter: CallFilter) {
  const [attempts, setAttempts] = useState(0);
  const deletions = useApp((app) => app.deletions);
  const key = useMemo(() => ({ filter, attempts, deletions }), [filter, attempts, deletions]);
  const [list, setList] = useState<Calls>({ calls: [] });
  const asked = useRef<Calls>(undefined);

  useLive(key, async (current) => {
    const known = list.key === key ? list.calls : [];
    // Below this one nothing can have changed.
    const floor = (known.findLast(({ item }) => item.call?.outcome === "running") ?? known[0])?.id ?? Infinity;
    const fresh: CallEntry[] = [];
    let next: number | undefined;
    try {
      for (let pages = 0; pages === 0 || (next && next > floor && pages < mostPages && current()); pages++) {
        const page = await call("history.list", { filter, cursor: next });
        fresh.push(...(page.calls ?? []));
        next = page.next;
      }
      if (current()) setList((list) => joined({ key, calls: fresh, next, refreshed: true }, list, floor));
    } catch (error) {
      if (current()) setList({ key, calls: known, problem: problemOf(error) });
    }
  });

  async function loadMore() {
    const { next } = list;
    if (!next || list.key !== key || list.problem || (asked.current?.key === key && asked.current.next === next))
      return;
    asked.current = list;
    const page: CallPage & Pick<Calls, "problem"> = await call("history.list", { filter, cursor: next }).catch(
      (error) => ({ problem: problemOf(error) }),
    );
    asked.current = undefined;
    setList((now) =>
      now.key === key && now.next === next
        ? { key, calls: [...now.calls, ...(page.calls ?? [])], next: page.next, problem: page.problem }
        : now,
    );
  }

  return { ...list, loading: list.key !== key, loadMore, reload: () => setAttempts(attempts + 1) };
}

/** The newest calls, followed by the older ones at hand if no gap lies between. */
function joined(head: Calls, { key, calls, next }: Calls, floor: number): Calls {
  const end = head.next;
  if (key !== head.key || !end || end > floor || (next && next >= end) || (!next && calls.length === 0)) return head;
  return { ...head, calls: [...head.calls, ...calls.filter(({ id }) => id < end)], next };
}
