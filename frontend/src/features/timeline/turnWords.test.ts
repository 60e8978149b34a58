import { expect, test } from "vitest";
import type { Turn } from "../../api/types.gen";
import { summaryOf, usageOf } from "./turnWords";

const turn: Turn = {
  number: 1,
  status: "completed",
  settings: { backend: "a", mode: "ask" },
  startedAt: 1000,
  endedAt: 49_400,
  usage: {},
};

test.each<[Partial<Turn>, string]>([
  [{ calls: { shell: 3, read: 6 }, usage: { costUsd: 0.21 } }, "Worked 48s · 6 reads, 3 commands · $0.21"],
  [{ calls: { search: 2, agent: 1 } }, "Worked 48s · 2 searches, 1 subagent"],
  [{ usage: { costUsd: 1.5, estimated: true } }, "Worked 48s · $1.50 est."],
  [{ status: "failed", endedAt: 1040 }, "Failed after 40ms"],
])("%j reads as %s", (fields, words) => {
  expect(summaryOf({ ...turn, ...fields })).toBe(words);
});

test("usage counts cached tokens in, and says when the cost is an estimate", () => {
  expect(usageOf({ input: 500, cacheRead: 2000, output: 30, estimated: true })).toBe(
    "2.5k tokens in (2k from the cache), 30 out. The cost is an estimate from list prices.",
  );
});
