import type { Problem } from "./types.gen";

/** What a failed call rejects with. */
export class ProblemError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

/** Puts anything that was thrown in the form that the user sees. */
export function problemOf(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem;
  return { code: "internal", message: error instanceof Error ? error.message : String(error) };
}
