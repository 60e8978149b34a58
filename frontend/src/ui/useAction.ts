import { useState } from "react";
import { problemOf } from "../api/problem";
import type { Problem } from "../api/types.gen";

/** Tracks something that the user set off, for a form that shows its own progress and failure. */
export function useAction() {
  const [state, setState] = useState<{ busy?: boolean; problem?: Problem }>({});
  async function run(action: () => Promise<unknown>) {
    if (state.busy) return;
    setState({ busy: true });
    try {
      await action();
      setState({});
    } catch (error) {
      setState({ problem: problemOf(error) });
    }
  }
  return { ...state, run, reset: () => setState({}) };
}
