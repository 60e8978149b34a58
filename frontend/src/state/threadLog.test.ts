import { expect, test } from "vitest";
import type { Change, Item } from "../api/types.gen";
import { addPage, applyChange, emptyLog, liveOutputLimit } from "./threadLog";

const reply = (seq: number, text = ""): Item => ({ seq, turn: 1, at: 0, kind: "assistant", text });
const run: Item = {
  seq: 1,
  turn: 1,
  at: 0,
  kind: "tool",
  call: { kind: "shell", name: "", title: "", outcome: "running" },
};
const after = (...changes: Change[]) => changes.reduce(applyChange, emptyLog);

test("items stay in order, and an append to one that is not loaded is ignored", () => {
  const log = after(
    { item: reply(5, "a") },
    { item: reply(2) },
    { append: { seq: 5, text: "b" } },
    { append: { seq: 3, text: "lost" } },
    { item: reply(2, "whole") },
  );
  expect(log.items).toEqual([reply(2, "whole"), reply(5, "ab")]);
});

test("a page that was under way undoes no change", () => {
  const log = after({ item: reply(2, "new") }, { drop: 3 });
  const page = { items: [reply(1), reply(2, "old"), reply(3)], more: true };
  expect(addPage(log, "main", page)).toMatchObject({
    items: [reply(1), reply(2, "new")],
    floors: new Map([["main", 1]]),
  });
});

test("a running call keeps only the end of a flood, and says so", () => {
  const flood = Array.from({ length: 100 }, (): Change => ({ append: { seq: 1, text: "x".repeat(50_000) } }));
  const [item] = after({ item: run }, ...flood, { append: { seq: 1, text: "end" } }).items;
  expect(item?.clipped).toBe(true);
  expect(item?.call?.output?.length).toBeLessThanOrEqual(liveOutputLimit);
  expect(item?.call?.output?.endsWith("xend")).toBe(true);
});
