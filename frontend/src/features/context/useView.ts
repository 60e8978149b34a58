import { useEffect, useState } from "react";
import { useQuery } from "../../api/useQuery";
import { useThread } from "../../state/thread";

/** The shortest pause between two readings of a running thread. */
const pauseMs = 400;

/** A step's view, or the newest. It is read again when the thread has moved on, which streamed text does not count as. */
export function useView(thread: string, step: number | undefined) {
  const progress = useThread(thread, ({ thread, state, log }) =>
    [thread?.status, state?.context.used, state?.usage.output, log.items.at(-1)?.seq].join(),
  );
  const [read, setRead] = useState(progress);
  const query = useQuery("context.view", { thread, step }, read);
  const [due, setDue] = useState(false);
  useEffect(() => {
    if (query.loading) return setDue(false);
    const timer = setTimeout(() => setDue(true), pauseMs);
    return () => clearTimeout(timer);
  }, [query.loading]);
  if (due && !query.loading && read !== progress) setRead(progress);
  return query;
}
