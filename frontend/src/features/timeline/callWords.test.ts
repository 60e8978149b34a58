import { expect, test } from "vitest";
import type { FileDiff, ToolCall } from "../../api/types.gen";
import { decisionOf, fieldsOf, objectOf, outcomeOf, verbOf } from "./callWords";

const call = (fields: Partial<ToolCall>): ToolCall => ({
  kind: "shell",
  name: "Tool",
  title: "",
  outcome: "ok",
  ...fields,
});
const diff = (fields: Partial<FileDiff>): FileDiff => ({
  path: "/w/a",
  change: "updated",
  added: 1,
  removed: 0,
  ...fields,
});
const shorten = (path: string) => path.replace(/^\/w\//, "");

test.each<[Partial<ToolCall>, string]>([
  [{ title: "/w/run.sh" }, "Run /w/run.sh"],
  [{ kind: "read", title: "/w/src/a.go" }, "Read src/a.go"],
  [{ kind: "edit", diffs: [diff({ change: "added" })] }, "Write a"],
  [{ kind: "edit", diffs: [diff({ movedTo: "/w/b" })] }, "Move a → b"],
  [{ kind: "edit", diffs: [diff({}), diff({ path: "/etc/b", change: "deleted" })] }, "Edit a, /etc/b"],
  [{ kind: "web", title: "https://a.test", url: "https://a.test" }, "Fetch https://a.test"],
  [{ kind: "mcp", name: "db/query", title: "users" }, "Call db/query users"],
  [{ kind: "other", name: "Skill", title: "Skill" }, "Use Skill"],
  [{ kind: "other", name: "recall", title: "item 12" }, "Recall item 12"],
  [{ kind: "other", name: "search_history", title: '"foo"' }, 'Search history "foo"'],
])("%j reads as %s", (fields, words) => {
  expect(`${verbOf(call(fields))} ${objectOf(call(fields), shorten)}`).toBe(words);
});

test("outcome and decision", () => {
  expect(outcomeOf(call({ exitCode: 0 }))).toBeUndefined();
  expect(outcomeOf(call({ outcome: "failed", exitCode: 2 }))).toBe("exit 2");
  expect(outcomeOf(call({ outcome: "interrupted", exitCode: 137 }))).toBe("stopped");
  expect(decisionOf(call({ outcome: "denied", decidedBy: "user", reason: "Not now" }))).toBe("Denied by you: Not now");
});

test("input reads as labelled fields", () => {
  const input = {
    command: "ls",
    max_results: 0,
    dryRun: false,
    tags: ["a", "b"],
    edits: [{ oldText: "x" }],
    none: null,
  };
  expect(fieldsOf(JSON.stringify(input), ["ls"])).toEqual([
    { label: "Max results", value: "0" },
    { label: "Dry run", value: "false" },
    { label: "Tags", value: "a\nb" },
    { label: "Edits › 1 › Old text", value: "x" },
  ]);
  expect(fieldsOf("not { json")).toEqual([{ label: "Input", value: "not { json" }]);
});
