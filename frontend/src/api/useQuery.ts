import { useCallback, useEffect, useState } from "react";
import { call, type Method, type Params, problemOf, type Result } from "./client";
import type { Problem } from "./types.gen";

export interface Query<T> {
  /** The last result, which is that of earlier parameters while `loading`. */
  data?: T;
  problem?: Problem;
  loading: boolean;
  reload: () => void;
}

/** Reads from the server whenever the parameters or `version` change. With no parameters it reads nothing. */
export function useQuery<M extends Method>(method: M, params: Params<M> | undefined, version = ""): Query<Result<M>> {
  const [reloads, setReloads] = useState(0);
  const [answer, setAnswer] = useState<{ key?: string; data?: Result<M>; problem?: Problem }>({});
  const key = params && JSON.stringify([params, version, reloads]);

  useEffect(() => {
    if (!key) return setAnswer({});
    let current = true;
    call(method, JSON.parse(key)[0]).then(
      // Go writes an empty list as null.
      (data) => current && setAnswer({ key, data: data ?? undefined }),
      (error) => current && setAnswer({ key, problem: problemOf(error) }),
    );
    return () => {
      current = false;
    };
  }, [method, key]);

  const reload = useCallback(() => setReloads((count) => count + 1), []);
  return { ...answer, loading: answer.key !== key, reload };
}
