import { createStore } from "zustand";
import { call, ProblemError, problemOf, subscribeThread } from "../api/client";
import type { Change, Draft, Item, ItemsParams, Page, Problem, State, Thread } from "../api/types.gen";
import {
  addItems,
  addLaterPage,
  addPage,
  applyChange,
  ceilingOf,
  cover,
  covers,
  emptyLog,
  findItem,
  floorOf,
  type Listing,
  type Log,
} from "./threadLog";

/** An open thread. `thread`, `state` and `draft` arrive together, with the first snapshot. */
export interface ThreadData {
  thread?: Thread;
  state?: State;
  /** The saved draft, as of the latest snapshot. */
  draft?: Draft;
  /** Why the thread cannot be shown. */
  problem?: Problem;
  log: Log;
  /** The rows that the reader has opened or closed, by key. */
  toggled: ReadonlyMap<string, boolean>;
  /** Counts the calls of `showEnd`. */
  endWanted: number;
  /** The item that `reveal` has opened, and the text to highlight in it. Each landing is a new object. */
  found?: { seq: number; text?: string };
}

const deleted: Problem = { code: "notFound", message: "This thread was deleted." };

const rewound: Problem = { code: "notFound", message: "That part of the thread was rewound." };

/** Keeps one thread current. Changes apply at once, and reach components at most twice a frame. */
export class ThreadFeed {
  private data: ThreadData = { log: emptyLog, toggled: new Map(), endWanted: 0 };
  readonly store = createStore<ThreadData>(() => this.data);
  /** The last turn in the reader's view; undefined while they follow the end. */
  reading: number | undefined;

  /** Set by `subscribe`. */
  unsubscribe: (() => void) | undefined;

  private frame = 0;
  private snapshots = 0;
  /** Counts the jumps, of which only the last may arrive. */
  private jumps = 0;
  private loading = new Map<string, Promise<void>>();
  /** Shown in place of a new snapshot's log until that reaches back as far. */
  private heldLog: Log | undefined;

  constructor(readonly id: string) {}

  /** Asks for a snapshot and the changes after it. It may be called again, to try again. */
  subscribe() {
    this.unsubscribe = subscribeThread(
      this.id,
      (change) => this.receive(change),
      (problem) => this.publish({ problem }),
    );
  }

  toggle(key: string, open: boolean) {
    this.publish({ toggled: new Map(this.data.toggled).set(key, open) });
  }

  /** Takes the timeline to its end, as when the user has sent something. */
  showEnd() {
    const jump = ++this.jumps;
    if (!this.data.log.ceilings.has("main")) {
      return this.publish({ endWanted: this.data.endWanted + 1, found: undefined });
    }
    const snapshots = this.snapshots;
    this.fetch("main").then(
      (page) => {
        if (jump !== this.jumps) return;
        if (snapshots === this.snapshots) {
          this.data = { ...this.data, log: cover(this.data.log, "main", floorOf(page), undefined, page.turns) };
        }
        this.showEnd();
      },
      (error) => this.publish({ problem: problemOf(error) }),
    );
  }

  /** Loads the pages around an item, opens it and all that it is inside, and marks it. */
  async reveal(seq: number, text?: string): Promise<void> {
    const [jump, snapshots] = [++this.jumps, this.snapshots];
    const places = await this.placesOf(seq);
    const missing = places.filter(([listing, at]) => !covers(this.data.log, listing, at));
    const stretches = await Promise.all(missing.map(([listing, at]) => this.fetchAround(listing, at)));
    if (jump !== this.jumps) return;
    if (snapshots !== this.snapshots) return this.reveal(seq, text);
    const toggled = new Map(this.data.toggled).set(`item:${seq}`, true);
    for (const [listing] of places) toggled.set(listing.replace("parent:", "item:"), true);
    const log = stretches.reduce((log, show) => show(log), this.data.log);
    this.heldLog = undefined;
    this.publish({ log, toggled, found: { seq, text } });
  }

  /** Takes the mark off, and calls off a `reveal` that is under way. */
  unmark() {
    this.jumps++;
    this.publish({ found: undefined });
  }

  /** Each listing that must show a seq for the item to show, outermost first. */
  private async placesOf(seq: number): Promise<[Listing, number][]> {
    const item: Item = findItem(this.data.log, seq) ?? (await call("thread.item", { thread: this.id, seq }));
    if (item.cut) throw new ProblemError(rewound);
    if (item.parent) return [...(await this.placesOf(item.parent)), [`parent:${item.parent}`, seq]];
    const turn: Listing = `turn:${item.turn}`;
    const listings: Listing[] = item.folds || this.data.toggled.get(turn) ? ["main", turn] : ["main"];
    return listings.map((listing) => [listing, seq]);
  }

  /** Loads a page on each side of a seq, and returns what makes a listing show those instead. */
  private async fetchAround(listing: Listing, seq: number) {
    const [before, after] = await Promise.all([
      this.fetch(listing, { before: seq }),
      this.fetch(listing, { from: seq }),
    ]);
    const turns = [...(before.turns ?? []), ...(after.turns ?? [])];
    return (log: Log) => cover(log, listing, floorOf(before), ceilingOf(after), turns);
  }

  /** A page's items go into the log at once, so that they miss no change. */
  private async fetch(listing: Listing, side?: Pick<ItemsParams, "before" | "from">): Promise<Page> {
    const page = await call("thread.items", { thread: this.id, ...side, ...filterOf(listing) });
    this.data = { ...this.data, log: addItems(this.data.log, page) };
    return page;
  }

  /** Loads the next older page of a listing, or the next later one. */
  load(listing: Listing, later = false): Promise<void> {
    const [loading, key] = [this.loading, `${listing} ${later}`];
    const page = loading.get(key) ?? this.extend(listing, later).finally(() => loading.delete(key));
    loading.set(key, page);
    return page;
  }

  private async extend(listing: Listing, later: boolean) {
    const snapshots = this.snapshots;
    const edgeNow = () => (later ? (this.data.log.ceilings.get(listing) ?? 0) : this.data.log.floors.get(listing));
    const edge = edgeNow();
    if (edge === 0) return;
    const side = later && edge ? { from: edge + 1 } : { before: edge };
    const page = await call("thread.items", { thread: this.id, ...side, ...filterOf(listing) });
    if (snapshots !== this.snapshots) return this.load(listing, later);
    // A jump may have moved the listing elsewhere.
    if (edge === edgeNow()) this.publish({ log: (later ? addLaterPage : addPage)(this.data.log, listing, page) });
  }

  private receive(change: Change) {
    const { snapshot, thread = this.data.thread, state = this.data.state } = change;
    const shown = this.store.getState().log;
    const log = applyChange(this.data.log, change);
    this.data = { ...this.data, thread, state, log };
    if (change.turn || snapshot) this.keepReadTurnOpen(shown);
    if (change.deleted) this.publish({ problem: deleted });
    else if (snapshot) {
      this.snapshots++;
      this.loading = new Map();
      this.heldLog = undefined;
      if (snapshot.cut) this.publish({ endWanted: this.data.endWanted + 1, found: undefined });
      else if (this.reading !== undefined) void this.reachBack(shown);
      this.publish({ thread: snapshot.thread, state: snapshot.state, draft: snapshot.draft, problem: undefined });
    } else if (!this.frame) {
      // Streamed text is rendered as it comes, which leaves the frame only its layout and paint.
      if (change.append) this.publish({});
      this.frame = requestAnimationFrame(() => this.publish({}));
    }
  }

  /** A turn that ends under the reader's eyes does not fold. */
  private keepReadTurnOpen(shown: Log) {
    const turn = this.reading;
    if (turn === undefined || shown.turns.get(turn)?.status !== "running") return;
    if (this.data.log.turns.get(turn)?.status === "running") return;
    this.data = { ...this.data, toggled: new Map(this.data.toggled).set(`turn:${turn}`, true) };
  }

  /** Reloads the pages that a reader had before a new snapshot, so that they keep their place. */
  private async reachBack(shown: Log) {
    const snapshots = this.snapshots;
    const current = () => snapshots === this.snapshots;
    const reload = async ([listing, floor]: [Listing, number]) => {
      if (listing.startsWith("turn:") && !this.data.toggled.get(listing)) return;
      const ceiling = shown.ceilings.get(listing);
      if (ceiling) {
        const show = await this.fetchAround(listing, ceiling);
        if (current()) this.data = { ...this.data, log: show(this.data.log) };
      }
      while (current() && (this.data.log.floors.get(listing) ?? Infinity) > floor) await this.load(listing);
    };
    this.heldLog = shown;
    // A listing that fails here shows its own row, which tries again and reports.
    await Promise.allSettled([...shown.floors].map(reload));
    if (!current()) return;
    this.heldLog = undefined;
    this.publish({});
  }

  private publish(fields: Partial<ThreadData>) {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.data = { ...this.data, ...fields };
    this.store.setState({ ...this.data, log: this.heldLog ?? this.data.log }, true);
  }
}

function filterOf(listing: Listing): Pick<ItemsParams, "turn" | "parent"> {
  const [kind, number] = listing.split(":");
  if (kind === "main") return {};
  return kind === "turn" ? { turn: Number(number) } : { parent: Number(number) };
}
