import { useEffect, useState } from "react";
import { call, problemOf, useOnline } from "../../api/client";
import type { Hit, Problem } from "../../api/types.gen";

/** How long typing must pause, in milliseconds. */
const pause = 80;

interface Answer {
  key?: string;
  hits: Hit[];
  /** Where the search goes on, if it is not over. */
  next?: string;
  problem?: Problem;
}

/**
 * Searches everywhere or in a thread, until it has as many hits as are wanted or all there are.
 * The hits are those of the earlier text while `stale`.
 */
export function useHits(typed: string, wanted: number, thread?: string) {
  const text = typed.trim();
  const online = useOnline();
  const key = text && online ? JSON.stringify([text, thread]) : undefined;
  const [answer, setAnswer] = useState<Answer>({ hits: [] });
  const stale = answer.key !== key;
  const searching = stale || (answer.next !== undefined && answer.hits.length < wanted);

  useEffect(() => {
    if (!searching) return;
    if (!key) return setAnswer({ hits: [] });
    const { hits, next: cursor }: Answer = stale ? { hits: [] } : answer;
    let current = true;
    const ask = () =>
      call("search", { text, thread, cursor }).then(
        (page) => current && setAnswer({ key, hits: [...hits, ...(page.hits ?? [])], next: page.next }),
        (error) => current && setAnswer({ key, hits, problem: problemOf(error) }),
      );
    const timer = setTimeout(ask, stale ? pause : 0);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [key, text, thread, answer, stale, searching]);

  const problem = stale ? undefined : answer.problem;
  return { hits: answer.hits, more: answer.next !== undefined, stale, searching, problem, online };
}
