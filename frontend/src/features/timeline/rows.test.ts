import { expect, test } from "vitest";
import type { Change, Item, Page, ToolCall, Turn } from "../../api/types.gen";
import { addPage, applyChange, emptyLog, type Log } from "../../state/threadLog";
import { blockLimit } from "../richtext/blocks";
import { buildRows } from "./rows";

const item = (seq: number, kind: Item["kind"], fields?: Partial<Item>): Item => ({
  seq,
  turn: 1,
  at: seq,
  kind,
  text: "x",
  ...fields,
});
const tool = (seq: number, call?: Partial<ToolCall>, fields?: Partial<Item>) =>
  item(seq, "tool", { folds: true, call: { kind: "shell", name: "", title: "", outcome: "ok", ...call }, ...fields });
const turn = (status: Turn["status"], fields?: Partial<Turn>): Turn => ({
  number: 1,
  status,
  settings: { backend: "a", mode: "ask" },
  startedAt: 0,
  usage: {},
  ...fields,
});

const load = (page: Page) => addPage(emptyLog, "main", page);
const after = (log: Log, ...changes: Change[]) => changes.reduce(applyChange, log);
const rows = (log: Log, ...open: string[]) =>
  buildRows(log, new Map(open.map((id) => [id, true]))).filter((row) => row.type !== "live");
const ids = (log: Log, ...open: string[]) =>
  rows(log, ...open)
    .map((row) => row.id)
    .join(" ");

const done = turn("completed", {
  folded: 2,
  endedAt: 5,
  files: [{ path: "/a", change: "added", added: 1, removed: 0 }],
});
const [prompt, answer] = [item(1, "user"), item(4, "assistant")];
const folded = load({ items: [prompt, answer], turns: [done] });

test("a watched turn folds to what a fresh load shows, and unfolds without loading", () => {
  const changes = [prompt, tool(2), tool(3), { ...answer, folds: true }].map((item) => ({ item }));
  const running = after(load({}), { turn: turn("running") }, ...changes);
  expect(ids(running)).toBe("item:1 item:2 item:3 item:4:0");

  const finished = after(running, { item: answer }, { turn: done });
  expect(rows(finished)).toEqual(rows(folded));
  expect(ids(finished)).toBe("item:1 turn:1 item:4:0 files:1");
  expect(ids(finished, "turn:1")).toBe("item:1 turn:1 item:2 item:3 item:4:0 files:1");
});

test("one folded item that changed is not shown as the whole turn", () => {
  const log = after(folded, { item: tool(2) });
  expect(ids(log, "turn:1")).toBe("item:1 turn:1 gap:turn:1 item:4:0 files:1");
  const paged = addPage(log, "turn:1", { items: [tool(3), answer], more: true });
  expect(ids(paged, "turn:1")).toBe("item:1 turn:1 gap:turn:1 item:3 item:4:0 files:1");
  const whole = addPage(paged, "turn:1", { items: [prompt, tool(2)] });
  expect(ids(whole, "turn:1")).toBe("item:1 turn:1 item:2 item:3 item:4:0 files:1");
});

test("changes to what is older than the loaded page show nothing", () => {
  const log = load({ items: [item(9, "user", { turn: 3 })], turns: [turn("running", { number: 3 })], more: true });
  expect(rows(after(log, { item: answer }, { turn: done }))).toEqual(rows(log));
  expect(ids(log)).toBe("gap:main item:9");
});

test("a running turn that was loaded in part still has a gap once it has ended", () => {
  const part = load({ items: [tool(3), answer], turns: [turn("running")], more: true });
  const log = addPage(after(part, { turn: done }), "main", { items: [prompt], turns: [done] });
  expect(ids(log, "turn:1")).toBe("item:1 turn:1 gap:turn:1 item:3 item:4:0 files:1");
});

test("the user's own command is open and follows the turn's files", () => {
  const own = rows(after(folded, { item: tool(6, {}, { folds: false }) })).slice(-2);
  expect(own).toMatchObject([{ id: "files:1" }, { id: "item:6", open: true }]);
});

test("a subagent shows its latest calls while it runs, and all of them when opened", () => {
  const children = [3, 4, 5, 6].map((seq) => tool(seq, {}, { parent: 2 }));
  const started = load({ items: [tool(2, { kind: "agent", outcome: "running" })], turns: [turn("running")] });
  expect(ids(after(started, { item: tool(6, {}, { parent: 2 }) }))).toBe("item:2 gap:parent:2");

  const log = addPage(started, "parent:2", { items: children });
  expect(ids(log)).toBe("item:2 item:4 item:5 item:6");
  const ended = after(log, { item: tool(2, { kind: "agent", output: "found" }) });
  expect(ids(ended)).toBe("item:2");
  expect(ids(ended, "item:2")).toBe("item:2 item:3 item:4 item:5 item:6 report:2");
});

test("a long reply takes several rows, an empty one none", () => {
  const items = [item(1, "assistant", { text: "" }), item(2, "assistant", { text: "x".repeat(blockLimit + 1) })];
  expect(ids(load({ items }))).toBe("item:2:0 item:2:1");
});

test("an interrupted turn says so after its last words", () => {
  expect(ids(load({ items: [prompt, answer], turns: [turn("interrupted")] }))).toBe(
    "item:1 turn:1 item:4:0 interrupted:1",
  );
});

test("a turn that only cleared the context has no summary", () => {
  expect(ids(load({ items: [prompt, item(2, "cleared")], turns: [turn("completed")] }))).toBe("item:1 item:2");
});

test("a retried turn loads what it had folded", () => {
  const retried = after(folded, { turn: turn("running") });
  expect(ids(retried)).toBe("item:1 item:4:0 gap:turn:1");
  expect(ids(addPage(retried, "turn:1", { items: [prompt, tool(2), answer] }))).toBe("item:1 item:2 item:4:0");
});
