import type { Change, Item, Page, Turn } from "../api/types.gen";

/** A list that the server pages: the folded timeline, one turn unfolded, or a subagent's children. */
export type Listing = "main" | `turn:${number}` | `parent:${number}`;

/** The part of a thread's items and turns that this client holds. */
export interface Log {
  /** Ordered by seq. Changes keep every one current, even those that no floor covers yet. */
  items: readonly Item[];
  turns: ReadonlyMap<number, Turn>;
  /** The seq from which a listing has no gap: 0 if it is whole, absent if it was never loaded. */
  floors: ReadonlyMap<Listing, number>;
  /** The seq up to which a listing has no gap; absent if it reaches the end. */
  ceilings: ReadonlyMap<Listing, number>;
  /** Withdrawn items, which a page that was under way must not bring back. */
  dropped: ReadonlySet<number>;
}

export const emptyLog: Log = {
  items: [],
  turns: new Map(),
  floors: new Map(),
  ceilings: new Map(),
  dropped: new Set(),
};

/** How much of a running call's output is kept; the server has the rest. */
export const liveOutputLimit = 128_000;

export function applyChange(log: Log, change: Change): Log {
  if (change.snapshot) return addPage(emptyLog, "main", change.snapshot.page);
  if (change.item) return putItem(log, change.item);
  if (change.turn) return putTurn(log, change.turn);
  if (change.append) {
    const item = findItem(log, change.append.seq);
    return item ? putItem(log, appended(item, change.append.text)) : log;
  }
  if (change.drop) {
    const items = log.items.filter((item) => item.seq !== change.drop);
    return { ...log, items, dropped: new Set(log.dropped).add(change.drop) };
  }
  return log;
}

/** Adds the page just before a listing's floor. */
export function addPage(log: Log, listing: Listing, page: Page): Log {
  return cover(addItems(log, page), listing, floorOf(page), log.ceilings.get(listing), page.turns);
}

/** Adds the page just after a listing's ceiling. */
export function addLaterPage(log: Log, listing: Listing, page: Page): Log {
  return cover(addItems(log, page), listing, log.floors.get(listing) ?? 0, ceilingOf(page), page.turns);
}

export const floorOf = ({ items, more }: Page) => (more ? (items?.[0]?.seq ?? 0) : 0);
export const ceilingOf = ({ items, more }: Page) => (more ? items?.at(-1)?.seq : undefined);

/** Takes in what a page holds, without showing it. What the log already holds is newer and wins. */
export function addItems(log: Log, { items = [], turns = [] }: Page): Log {
  const added = items.filter((item) => !findItem(log, item.seq) && !log.dropped.has(item.seq));
  return {
    ...log,
    items: [...log.items, ...added].sort((a, b) => a.seq - b.seq),
    turns: new Map([...turns.map((turn) => [turn.number, turn] as const), ...log.turns]),
  };
}

/** Sets the stretch of a listing that has no gap. The turns are those of the pages that were just added to it. */
export function cover(log: Log, listing: Listing, floor: number, ceiling: number | undefined, turns: Turn[] = []): Log {
  const ceilings = new Map(log.ceilings);
  if (ceiling) ceilings.set(listing, ceiling);
  else ceilings.delete(listing);
  const covered = { ...log, floors: new Map(log.floors).set(listing, floor), ceilings };
  // The main listing holds a running turn's folding items too.
  const running = listing === "main" && turns.find((turn) => turn.status === "running");
  if (!running) return covered;
  const steps: Listing = `turn:${running.number}`;
  if (log.floors.get(steps) === 0 && !log.ceilings.has(steps)) return covered;
  return cover(covered, steps, findItem(log, floor)?.turn === running.number ? floor : 0, ceiling);
}

/** Whether a seq is within the stretch of a listing that has no gap. */
export function covers(log: Log, listing: Listing, seq: number): boolean {
  return seq >= (log.floors.get(listing) ?? Infinity) && seq <= (log.ceilings.get(listing) ?? Infinity);
}

export function findItem(log: Log, seq: number): Item | undefined {
  const item = log.items[position(log.items, seq)];
  return item?.seq === seq ? item : undefined;
}

function putItem(log: Log, item: Item): Log {
  const at = position(log.items, item.seq);
  const items = log.items.slice();
  items.splice(at, items[at]?.seq === item.seq ? 1 : 0, item);
  return { ...log, items };
}

function putTurn(log: Log, turn: Turn): Log {
  const beginsNow = turn.status === "running" && !log.turns.has(turn.number);
  return {
    ...log,
    turns: new Map(log.turns).set(turn.number, turn),
    floors: beginsNow ? new Map(log.floors).set(`turn:${turn.number}`, 0) : log.floors,
  };
}

function appended(item: Item, text: string): Item {
  if (!item.call) return { ...item, text: (item.text ?? "") + text };
  const output = (item.call.output ?? "") + text;
  if (output.length <= liveOutputLimit) return { ...item, call: { ...item.call, output } };
  return { ...item, clipped: true, call: { ...item.call, output: output.slice(-liveOutputLimit / 2) } };
}

/** The index of the first item whose seq is not below the given one. */
function position(items: readonly Item[], seq: number): number {
  let low = 0;
  for (let high = items.length; low < high; ) {
    const middle = (low + high) >> 1;
    if ((items[middle]?.seq ?? seq) < seq) low = middle + 1;
    else high = middle;
  }
  return low;
}
