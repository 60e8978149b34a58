import { expect, test } from "vitest";
import type { Thread } from "../../api/types.gen";
import { sectionsOf, shownOf } from "./sections";

function thread(id: string, fields: Partial<Thread> = {}): Thread {
  const settings = { backend: "claude", mode: "ask" } as const;
  return {
    id,
    project: "p",
    workspace: "",
    title: id,
    settings,
    status: "idle",
    createdAt: 0,
    updatedAt: 0,
    ...fields,
  };
}

const ids = (threads: Thread[] = []) => threads.map(({ id }) => id);

test("each thread is in the most urgent section that fits it", () => {
  const { waiting, working, pinned, resting } = sectionsOf([
    thread("old", { updatedAt: 1 }),
    thread("failed", { status: "failed", updatedAt: 2 }),
    thread("elsewhere", { project: "q" }),
    thread("pinned", { pinned: true }),
    thread("asks", { status: "waiting", pinned: true, tasks: 1 }),
    thread("runs", { status: "working", pinned: true, createdAt: 1, updatedAt: 9 }),
    thread("background", { tasks: 1, createdAt: 2 }),
  ]);
  expect([waiting, working, pinned, resting.get("p"), resting.get("q")].map(ids)).toEqual([
    ["asks"],
    ["background", "runs"],
    ["pinned"],
    ["failed", "old"],
    ["elsewhere"],
  ]);
});

test("the rows shown do not grow with the number of threads", () => {
  const threads = Array.from({ length: 5000 }, (_, at) => thread(`${at}`, { unread: at >= 100 }));
  const firstUnread = ids(threads.slice(100, 110));
  expect(ids(shownOf(threads, 2, "4000"))).toEqual(["0", "1", ...firstUnread, "4000"]);
});
