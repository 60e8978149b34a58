import type { Usage, UsageShare } from "../../api/types.gen";
import { formatCost, formatMoney } from "../../ui/format";

export function sum(all: Usage[]): Usage {
  const add = (key: "input" | "cacheRead" | "cacheWrite" | "output" | "costUsd") =>
    all.reduce((total, usage) => total + (usage[key] ?? 0), 0);
  return {
    input: add("input"),
    cacheRead: add("cacheRead"),
    cacheWrite: add("cacheWrite"),
    output: add("output"),
    costUsd: add("costUsd"),
    estimated: all.some((usage) => usage.estimated),
    unpriced: all.some((usage) => usage.unpriced),
  };
}

export function tokensOf({ input = 0, cacheRead = 0, cacheWrite = 0, output = 0 }: Usage): number {
  return input + cacheRead + cacheWrite + output;
}

/** The part of all that was sent to the model which came from its cache. */
export function cacheHitsOf({ input = 0, cacheRead = 0, cacheWrite = 0 }: Usage): string {
  const sent = input + cacheRead + cacheWrite;
  return sent > 0 ? `${Math.floor((100 * cacheRead) / sent)}%` : "–";
}

export function costOf(usage: Usage): string {
  return formatCost(usage) || formatMoney(0);
}

/** One share for each key, the dearest first. Of its other fields only those in the key mean anything. */
export function sumBy(shares: UsageShare[], keyOf: (share: UsageShare) => string): UsageShare[] {
  const sums = new Map<string, UsageShare>();
  for (const share of shares) {
    sums.set(keyOf(share), { ...share, usage: sum([share.usage, sums.get(keyOf(share))?.usage ?? {}]) });
  }
  return [...sums.values()].sort(
    ({ usage: a }, { usage: b }) => (b.costUsd ?? 0) - (a.costUsd ?? 0) || tokensOf(b) - tokensOf(a),
  );
}
