import { resolve } from "node:path";
import { test } from "../fixtures";

/** What a row must reach. Lower figures are better, and every bound that is set must hold. */
export interface Target {
  /** The least that theirs ÷ ours may be. */
  times?: number;
  /** The most that ours ÷ theirs may be. */
  within?: number;
  /** What ours must stay below. */
  under?: number;
  /** The most that ours − theirs may be. */
  over?: number;
}

/** A line of the table, with a sample from each run. tests/bench prints its own in this shape. */
export interface Row {
  work: string;
  unit: string;
  ours: number[];
  against?: string;
  theirs?: number[];
  target?: Target;
}

export const repository = resolve(import.meta.dirname, "../../..");
export const filter = process.env.ROWS ?? "";
export const repeats = Number(process.env.REPEATS || 3);

/** Whether a workload is to run. One that is `onRequest` is left out of a whole run. */
export function wanted(name: string, { onRequest = false } = {}): boolean {
  return filter ? new RegExp(filter).test(name) : !onRequest;
}

export async function record(...rows: Row[]) {
  await test.info().attach("rows", { body: JSON.stringify(rows) });
}

export function quantile(samples: number[], share: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = share * (sorted.length - 1);
  const [below = NaN, above = NaN] = [sorted[Math.floor(at)], sorted[Math.ceil(at)]];
  return below + (above - below) * (at % 1);
}

export type Figures<Name extends string> = Record<Name, number>;

/** How each figure of a run is shown. The unit is ms unless it is named. */
export type Labels<Name extends string> = Record<Name, { work: string; unit?: string; target?: Target }>;

type Run<Name extends string> = (repeat: number) => Promise<Figures<Name>>;

/** Repeats a run and records its figures. With a second one to set it against, the two take turns to go first. */
export async function measure<Name extends string>(
  labels: Labels<Name>,
  run: Run<NoInfer<Name>>,
  other?: { name: string; run: Run<NoInfer<Name>> },
  times = repeats,
) {
  const ours: Figures<Name>[] = [];
  const theirs: Figures<Name>[] = [];
  for (let repeat = 0; repeat < times; repeat++) {
    if (other && repeat % 2 === 1) theirs.push(await other.run(repeat));
    ours.push(await run(repeat));
    if (other && repeat % 2 === 0) theirs.push(await other.run(repeat));
  }
  for (const name in labels) {
    const samples = (runs: Figures<Name>[]) => runs.map((figures) => figures[name]);
    const against = other && { against: other.name, theirs: samples(theirs) };
    await record({ unit: "ms", ...labels[name], ours: samples(ours), ...against });
  }
}
