import type { Usage } from "../api/types.gen";

const [second, minute, hour, day] = [1000, 60_000, 3_600_000, 86_400_000];

/** How long something took: "40ms", "2.4s", "48s", "2m 10s", "1h 5m". */
export function formatDuration(ms: number): string {
  if (ms < 999.5) return `${Math.max(0, Math.round(ms))}ms`;
  return ms < 10 * second ? `${(Math.floor(Math.max(ms, second) / 100) / 10).toFixed(1)}s` : formatElapsed(ms);
}

/** A running clock, in whole seconds. */
export function formatElapsed(ms: number): string {
  const count = (unit: number, within = Infinity) => Math.floor((Math.max(0, ms) % within) / unit);
  if (ms < minute) return `${count(second)}s`;
  if (ms < hour) return `${count(minute)}m ${count(second, minute)}s`;
  if (ms < day) return `${count(hour)}h ${count(minute, hour)}m`;
  return `${count(day)}d ${count(hour, day)}h`;
}

/** How long ago, in its largest unit: "now", "5m", "3h", "2d", "1y". */
export function formatAge(ms: number): string {
  const units = { y: 365 * day, d: day, h: hour, m: minute };
  const [name, unit] = Object.entries(units).find(([, unit]) => ms >= unit) ?? [];
  return unit ? `${Math.floor(ms / unit)}${name}` : "now";
}

export function formatMoney(usd: number): string {
  return usd > 0 && usd < 0.005 ? "<$0.01" : `$${usd.toFixed(2)}`;
}

/** A cost with what is known of it: "$0.21", "$0.21 est.", "$0.21+", "cost unknown". Empty if there is none. */
export function formatCost({ costUsd, estimated, unpriced }: Usage): string {
  if (!costUsd) return unpriced ? "cost unknown" : "";
  return `${formatMoney(costUsd)}${unpriced ? "+" : ""}${estimated ? " est." : ""}`;
}

/** Making a format takes far longer than using it. */
let compact: Intl.NumberFormat | undefined;

export function formatTokens(count: number): string {
  compact ??= new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
  return compact.format(count).replace("K", "k");
}

export function formatBytes(count: number): string {
  if (count < 1000) return `${count} B`;
  return count < 999_500 ? `${Math.round(count / 1000)} kB` : `${(count / 1e6).toFixed(1)} MB`;
}

/** "1 file", "3 files". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count < 1000 ? count : count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** The path from a folder down, or undefined if it is not inside that folder. */
export function pathWithin(path: string, folder: string): string | undefined {
  const inside = folder !== "" && path.startsWith(folder) && /[/\\]/.test(path.charAt(folder.length));
  return inside ? path.slice(folder.length + 1) : undefined;
}

/** A path with "~" for the home folder. */
export function formatPath(path: string, home: string): string {
  return path === home || pathWithin(path, home) !== undefined ? `~${path.slice(home.length)}` : path;
}
