import { afterEach, expect, test, vi } from "vitest";
import { edgesOf, labelsOf, unitOf } from "./periods";

afterEach(() => vi.unstubAllEnvs());

test.each([
  ["America/New_York", "2026-03-10T03:00Z", "2026-03-10T04:00Z", [24, 24, 24, 24, 24, 23, 24]],
  ["Asia/Kolkata", "2026-03-10T18:30Z", "2026-03-11T18:30Z", [24, 24, 24, 24, 24, 24, 24]],
  ["Australia/Lord_Howe", "2026-04-05T12:00Z", "2026-04-05T13:30Z", [24, 24, 24, 24, 24, 24, 24.5]],
  // Its clocks skip midnight.
  ["America/Santiago", "2026-09-06T12:00Z", "2026-09-07T03:00Z", [24, 24, 24, 24, 24, 24, 23]],
])("days are those of %s", (zone, now, end, hours) => {
  vi.stubEnv("TZ", zone);
  const edges = edgesOf("7", Date.parse(now));
  expect(edges.at(-1)).toBe(Date.parse(end));
  expect(edges.slice(1).map((edge, i) => (edge - (edges[i] ?? 0)) / 3_600_000)).toEqual(hours);
});

test.each([
  ["2026-12-01T09:00", "day", "Tue, Dec 1", "Mon, Jan 4"],
  ["2026-03-01T09:00", "week", "Feb 23, 2026", "Jan 4, 2027"],
  ["2024-01-31T09:00", "month", "Jan 2024", "Jan 2027"],
])("all time since %s goes by %s", (since, unit, first, last) => {
  const edges = edgesOf("all", Date.parse("2027-01-04T12:00"), Date.parse(since));
  expect([unitOf(edges), labelsOf(edges)[0], labelsOf(edges).at(-1)]).toEqual([unit, first, last]);
});
