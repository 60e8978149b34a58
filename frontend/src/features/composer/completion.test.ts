import { expect, test } from "vitest";
import { commandSuggestions, fileSuggestion, mayMatch, triggerAt } from "./completion";

test.each([
  ["@‸", { kind: "file", query: "", start: 0, end: 1 }],
  ["see @src/c‸art.js now", { kind: "file", query: "src/c", start: 4, end: 16 }],
  ["/review @a‸", { kind: "file", query: "a", start: 8, end: 10 }],
  ["/com‸", { kind: "command", query: "com", start: 0, end: 4 }],
  ["mail me@example.com‸", undefined],
  ["@done ‸", undefined],
  ["/usr/bin‸", undefined],
  ["either /or‸", undefined],
  ["!npm install @types‸", undefined],
])("the trigger in %j", (marked, trigger) => {
  expect(triggerAt(marked.replace("‸", ""), marked.indexOf("‸"))).toEqual(trigger);
});

test("a path with a space is quoted", () => {
  expect(fileSuggestion("my docs/a.md")).toEqual({ text: '@"my docs/a.md"', label: "a.md", detail: "my docs" });
});

test("a path may match a query whose characters it holds in order", () => {
  const paths = ["README.md", "src/Cart.js", "src/trace.js", "src/car.js"];
  expect(paths.filter((path) => mayMatch(path, "scart"))).toEqual(["src/Cart.js"]);
});

test("commands rank by how well they match", () => {
  const commands = ["code-review", "clear", "review-pr", "review"].map((name) => ({ name }));
  expect(commandSuggestions(commands, "review").map(({ text }) => text)).toEqual([
    "/review",
    "/review-pr",
    "/code-review",
  ]);
});
