import { createStore } from "zustand";
import { call, subscribeThread } from "../api/client";
import type { Change, Draft, ItemsParams, Problem, State, Thread } from "../api/types.gen";
import { addPage, applyChange, emptyLog, type Listing, type Log } from "./threadLog";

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
}

const deleted: Problem = { code: "notFound", message: "This thread was deleted." };

/** Keeps one thread current. Changes apply at once and reach components at most once a frame. */
export class ThreadFeed {
  private data: ThreadData = { log: emptyLog, toggled: new Map(), endWanted: 0 };
  readonly store = createStore<ThreadData>(() => this.data);
  /** The last turn in the reader's view; undefined while they follow the end. */
  reading: number | undefined;

  /** Set by `subscribe`. */
  unsubscribe: (() => void) | undefined;

  private frame = 0;
  private snapshots = 0;
  private loading = new Map<Listing, Promise<void>>();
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
    this.publish({ endWanted: this.data.endWanted + 1 });
  }

  /** Loads the next older page of a listing. */
  load(listing: Listing): Promise<void> {
    const loading = this.loading;
    const page = loading.get(listing) ?? this.fetchPage(listing).finally(() => loading.delete(listing));
    loading.set(listing, page);
    return page;
  }

  private async fetchPage(listing: Listing) {
    const snapshots = this.snapshots;
    const before = this.data.log.floors.get(listing);
    if (before === 0) return;
    const page = await call("thread.items", { thread: this.id, before, ...filterOf(listing) });
    if (snapshots !== this.snapshots) return this.load(listing);
    this.publish({ log: addPage(this.data.log, listing, page) });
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
      if (this.reading !== undefined) void this.reachBack(shown);
      this.publish({ thread: snapshot.thread, state: snapshot.state, draft: snapshot.draft, problem: undefined });
    } else this.frame ||= requestAnimationFrame(() => this.publish({}));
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
