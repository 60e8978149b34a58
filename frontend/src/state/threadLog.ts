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
  /** Withdrawn items, which a page that was under way must not bring back. */
  dropped: ReadonlySet<number>;
}

export const emptyLog: Log = { items: [], turns: new Map(), floors: new Map(), dropped: new Set() };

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

/** Adds the page just before a listing's floor. What the log already holds is newer and wins. */
export function addPage(log: Log, listing: Listing, page: Page): Log {
  const { items = [], turns = [] } = page;
  const added = items.filter((item) => !findItem(log, item.seq) && !log.dropped.has(item.seq));
  const floor = page.more ? (items[0]?.seq ?? 0) : 0;
  const floors = new Map(log.floors).set(listing, floor);
  // The main listing holds a running turn's folding items too.
  const running = listing === "main" && turns.find((turn) => turn.status === "running");
  if (running && floors.get(`turn:${running.number}`) !== 0) {
    floors.set(`turn:${running.number}`, items[0]?.turn === running.number ? floor : 0);
  }
  return {
    ...log,
    items: [...log.items, ...added].sort((a, b) => a.seq - b.seq),
    turns: new Map([...turns.map((turn) => [turn.number, turn] as const), ...log.turns]),
    floors,
  };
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
