export type Unit = "day" | "week" | "month";

export const ranges = { "7": "7 days", "30": "30 days", "90": "90 days", all: "All time" };
export type Range = keyof typeof ranges;

const day = 86_400_000;

/** The start of the viewer's day, or of one some days later. A day is not always 24 hours long. */
export function midnight(time: number, daysLater = 0): number {
  const date = new Date(time);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + daysLater).getTime();
}

/** The times at which a range's periods begin, and the end of the last. All time begins at `since`. */
export function edgesOf(range: Range, now: number, since = now): number[] {
  const days = range === "all" ? Math.max(7, Math.round((midnight(now) - midnight(since)) / day) + 1) : Number(range);
  const first = new Date(since);
  function edge(index: number) {
    if (days <= 90) return midnight(now, index + 1 - days);
    if (days <= 730) return midnight(since, 7 * index - ((first.getDay() + 6) % 7));
    return new Date(first.getFullYear(), first.getMonth() + index).getTime();
  }
  const edges = [edge(0)];
  while (edge(edges.length - 1) <= now) edges.push(edge(edges.length));
  return edges.map((time) => Math.max(0, time));
}

export function unitOf([from = 0, to = 0]: number[]): Unit {
  return to - from < 2 * day ? "day" : to - from < 8 * day ? "week" : "month";
}

const formats: Record<Unit, Intl.DateTimeFormatOptions> = {
  day: { weekday: "short", month: "short", day: "numeric" },
  week: { month: "short", day: "numeric", year: "numeric" },
  month: { month: "short", year: "numeric" },
};

/** The name of each period. */
export function labelsOf(edges: number[]): string[] {
  const { format } = new Intl.DateTimeFormat("en", formats[unitOf(edges)]);
  return edges.slice(0, -1).map((time) => format(time));
}
