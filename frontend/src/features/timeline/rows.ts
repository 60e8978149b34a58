import type { Item, Turn } from "../../api/types.gen";
import { covers, type Listing, type Log } from "../../state/threadLog";
import { blockLimit } from "../richtext/blocks";

type Content =
  /** A prompt is the message that began a finished turn. */
  | { type: "item"; item: Item; open: boolean; prompt?: boolean }
  /** A long reply takes several rows, so that only its visible parts are parsed. */
  | { type: "reply"; item: Item; part: number; last: boolean }
  /** What a subagent handed back, after its children. */
  | { type: "report"; item: Item }
  | { type: "fold"; summary: Turn; open: boolean; prompt?: Item }
  | { type: "files"; summary: Turn; open: boolean }
  | { type: "interrupted" }
  /** Heads a turn that the agent no longer knows. */
  | { type: "omitted" }
  /** The last row, which says what a running turn is doing. */
  | { type: "live" }
  /** Stands for items that are not loaded. An eager one loads them as soon as it shows. `edge` is the nearest seq that is. */
  | { type: "gap"; listing: Listing; later: boolean; edge: number | undefined; eager: boolean };

/** One line of the timeline. `id` is stable, and is also the key under which the reader's toggle is kept. */
export type Row = Content & { id: string; turn: number; depth: number; omitted?: boolean };

type Toggled = ReadonlyMap<string, boolean>;

/** How many of its latest calls a running subagent shows until it is opened. */
const peekCalls = 3;

export function buildRows(log: Log, toggled: Toggled): Row[] {
  const floor = log.floors.get("main") ?? 0;
  const ceiling = log.ceilings.get("main");
  const byTurn = new Map<number, Item[]>();
  const builder = new Builder(log, toggled, floor);
  for (const item of log.items) {
    if (item.parent) addTo(builder.children, item.parent, item);
    else if (item.seq >= floor && item.seq <= (ceiling ?? Infinity)) addTo(byTurn, item.turn, item);
  }
  const [firstTurn = 0] = floor > 0 ? byTurn.keys() : [];
  if (floor > 0) builder.gap("main", 0, 0);
  const lastTurn = ceiling ? Math.max(...byTurn.keys()) : Infinity;
  const numbers = [...new Set([...byTurn.keys(), ...log.turns.keys()])]
    .filter((n) => n <= lastTurn)
    .sort((a, b) => a - b);
  for (const number of numbers) {
    if (number >= firstTurn) builder.turn(number, byTurn.get(number) ?? [], floor > 0 && number === firstTurn);
  }
  if (ceiling) builder.gap("main", lastTurn, 0, true);
  else if (builder.rows.length > 0)
    builder.rows.push({ type: "live", id: "live", turn: numbers.at(-1) ?? 0, depth: 0 });
  return builder.rows;
}

class Builder {
  readonly rows: Row[] = [];
  readonly children = new Map<number, Item[]>();

  constructor(
    private log: Log,
    private toggled: Toggled,
    private mainFloor: number,
  ) {}

  /** `cut` means that the turn may begin before what is loaded. */
  turn(number: number, all: Item[], cut: boolean) {
    if (!this.log.turns.get(number)?.omittedAt) return this.content(number, all, cut);
    const start = this.rows.push({ type: "omitted", id: `omitted:${number}`, turn: number, depth: 0 });
    this.content(number, all, cut);
    for (const row of this.rows.slice(start)) row.omitted = !("item" in row && isBesideTurn(row.item));
  }

  private content(number: number, all: Item[], cut: boolean) {
    // A change of agent shows ahead of the message that it went with.
    const change = all.find(({ handoff }) => handoff && handoff.from !== handoff.to);
    if (change) this.items([change], 0);
    const items = change ? all.filter((item) => item !== change) : all;
    const summary = this.log.turns.get(number);
    if (!summary) return this.items(items, 0);

    const listing: Listing = `turn:${number}`;
    if (summary.status === "running") {
      this.items(items, 0);
      // A turn that is retried runs again with what it had folded.
      if (!this.log.floors.has(listing)) this.gap(listing, number, 0);
      return;
    }
    const open = Boolean(summary.folded && this.toggled.get(listing));
    const prompt = items.slice(0, items[0]?.kind === "user" ? 1 : 0);
    const place = { turn: number, depth: 0 };
    this.items(prompt, 0);
    const promptRow = this.rows.at(-1);
    if (prompt.length > 0 && !cut && promptRow?.type === "item") promptRow.prompt = true;
    // A command such as /clear is all that its turn did.
    const bare = summary.status === "completed" && !summary.folded && items.some(({ kind }) => kind === "cleared");
    if (!bare && (!cut || prompt.length > 0))
      this.rows.push({ type: "fold", id: listing, summary, open, prompt: cut ? undefined : prompt[0], ...place });

    const floor = open ? this.log.floors.get(listing) : undefined;
    if (open && (floor === undefined || floor > this.mainFloor)) this.gap(listing, number, 0);
    const ceiling = (open && this.log.ceilings.get(listing)) || undefined;
    let shown = items.slice(prompt.length).filter((item) => (floor === undefined ? !item.folds : item.seq >= floor));
    if (ceiling) {
      this.items(
        shown.filter((item) => item.seq <= ceiling),
        0,
      );
      this.gap(listing, number, 0, true);
      shown = shown.filter((item) => item.seq > ceiling && !item.folds);
    }
    const isLate = (item: Item) =>
      (item.kind === "tool" || isBesideTurn(item)) && item.at > (summary.endedAt ?? Infinity);
    const end = shown.findLastIndex((item) => !isLate(item)) + 1;
    this.items(shown.slice(0, end), 0);
    if (summary.status === "interrupted")
      this.rows.push({ type: "interrupted", id: `interrupted:${number}`, ...place });
    if (summary.files?.length || summary.tooLarge) {
      const id = `files:${number}`;
      this.rows.push({ type: "files", id, summary, open: this.toggled.get(id) ?? false, ...place });
    }
    this.items(shown.slice(end), 0);
  }

  gap(listing: Listing, turn: number, depth: number, later = false) {
    const edge = (later ? this.log.ceilings : this.log.floors).get(listing);
    const eager = listing === "main" || edge === undefined;
    this.rows.push({
      type: "gap",
      id: `${later ? "later" : "gap"}:${listing}`,
      listing,
      later,
      edge,
      eager,
      turn,
      depth,
    });
  }

  private items(items: Item[], depth: number) {
    for (const item of items) {
      if (item.kind === "assistant") {
        this.reply(item, depth);
        continue;
      }
      if (item.kind === "reasoning" && !item.text?.trim()) continue;
      const id = `item:${item.seq}`;
      const toggle = this.toggled.get(id);
      this.rows.push({ type: "item", id, item, open: toggle ?? isOwnCommand(item), turn: item.turn, depth });
      if (item.call?.kind === "agent") this.subagent(item, toggle, depth + 1);
    }
  }

  private reply(item: Item, depth: number) {
    const parts = Math.ceil((item.text?.length ?? 0) / blockLimit);
    for (let part = 0; part < parts; part++) {
      const id = `item:${item.seq}:${part}`;
      this.rows.push({ type: "reply", id, item, part, last: part === parts - 1, turn: item.turn, depth });
    }
  }

  private subagent(item: Item, toggle: boolean | undefined, depth: number) {
    const running = item.call?.outcome === "running";
    if (!(toggle ?? running)) return;
    const listing: Listing = `parent:${item.seq}`;
    const floor = this.log.floors.get(listing);
    const children = (this.children.get(item.seq) ?? []).filter((child) => covers(this.log, listing, child.seq));
    if (floor === undefined || (toggle && floor > 0)) this.gap(listing, item.turn, depth);
    this.items(toggle ? children : children.filter((child) => child.call).slice(-peekCalls), depth);
    if (this.log.ceilings.has(listing)) this.gap(listing, item.turn, depth, true);

    const report = item.call?.output?.trim();
    if (report && !running && !children.at(-1)?.text?.trim().endsWith(report)) {
      this.rows.push({ type: "report", id: `report:${item.seq}`, item, turn: item.turn, depth });
    }
  }
}

/** Whether the user ran it with "!". An agent's top-level calls all fold. */
function isOwnCommand(item: Item): boolean {
  return item.call?.kind === "shell" && !item.folds && !item.parent;
}

/** Whether it only lies in its turn: the user's own command, or a notice of a rewind or a fork. */
function isBesideTurn({ call, told, rewind, kind, from }: Item): boolean {
  return Boolean(call?.own || told || rewind || (kind === "notice" && from));
}

function addTo(groups: Map<number, Item[]>, key: number, item: Item) {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}
