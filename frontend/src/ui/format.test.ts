import { expect, test } from "vitest";
import { formatAge, formatCost, formatDuration, formatElapsed, formatPath, formatTokens } from "./format";

test("durations never round up into the next unit's range", () => {
  const ms = [0, 40, 999.7, 2400, 9999, 59_999, 130_000, 3_900_000];
  expect(ms.map(formatDuration)).toEqual(["0ms", "40ms", "1.0s", "2.4s", "9.9s", "59s", "2m 10s", "1h 5m"]);
});

test("a clock that is behind the server's shows no negative time", () => {
  expect([formatElapsed(-900), formatAge(-900), formatAge(7_300_000)]).toEqual(["0s", "now", "2h"]);
});

test("a cost says when it is an estimate or incomplete", () => {
  const usages = [{}, { costUsd: 0.001 }, { costUsd: 0.214, estimated: true }, { costUsd: 3, unpriced: true }];
  expect(usages.map(formatCost)).toEqual(["", "<$0.01", "$0.21 est.", "$3.00+"]);
  expect(formatCost({ unpriced: true })).toBe("cost unknown");
});

test("tokens keep three digits", () => {
  expect([950, 12_340, 999_999].map(formatTokens)).toEqual(["950", "12.3k", "1M"]);
});

test("only the home folder itself becomes ~", () => {
  const paths = ["/home/a", "/home/a/code", "/home/ab/code"];
  expect(paths.map((path) => formatPath(path, "/home/a"))).toEqual(["~", "~/code", "/home/ab/code"]);
  expect(formatPath("C:\\Users\\a\\code", "C:\\Users\\a")).toBe("~\\code");
});
