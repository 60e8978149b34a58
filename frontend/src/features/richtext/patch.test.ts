import { expect, test } from "vitest";
import { parsePatch, partnersOf, wordMarks } from "./patch";
import { findRanges, markRanges } from "./spans";

test("numbers lines across hunks", () => {
  const patch = "@@ -3,2 +3,2 @@\n a\r\n--- b\n+++ c\n@@ -9 +9,2 @@ func f\n\n+d\n\\ No newline at end of file\n";
  expect(parsePatch(patch)).toEqual([
    { kind: "same", text: "a", before: 3, after: 3 },
    { kind: "removed", text: "-- b", before: 4 },
    { kind: "added", text: "++ c", after: 4 },
    { kind: "gap", text: "func f" },
    { kind: "same", text: "", before: 9, after: 9 },
    { kind: "added", text: "d", after: 10 },
    { kind: "note", text: "No newline at end of file" },
  ]);
});

test("invents no numbers for a hunk without any", () => {
  expect(parsePatch("@@\n-a\n+b")).toEqual([
    { kind: "removed", text: "a" },
    { kind: "added", text: "b" },
  ]);
});

test("marks the changed words of similar lines only", () => {
  const lines = parsePatch(
    "@@ -1,3 +1,3 @@\n-const limit = 10;\n-old thing\n+const limit = 250;\n+quite unlike\n x\n+const y",
  );
  const partners = partnersOf(lines);
  const marked = lines.map((line) => wordMarks(line, partners.get(line))?.map((range) => line.text.slice(...range)));
  expect(marked).toEqual([["10"], undefined, ["250"], undefined, undefined, undefined]);
});

test("neighbouring words that changed get one mark", () => {
  const lines = parsePatch("@@ -1 +1 @@\n-return cents - total(lines, tax);\n+const sum = total(lines, rate);\n");
  const partners = partnersOf(lines);
  const marked = lines.map((line) => wordMarks(line, partners.get(line))?.map((range) => line.text.slice(...range)));
  expect(marked).toEqual([
    ["return cents -", "tax"],
    ["const sum =", "rate"],
  ]);
});

test("marks cut across colours and may overlap", () => {
  const spans = [{ text: "rm -", className: "a" }, { text: "rf x; rm" }];
  expect(markRanges(spans, findRanges("rm -rf x; rm", ["rm", "rm -rf", ""]))).toEqual([
    { text: "rm", className: "a", marked: true },
    { text: " -", className: "a", marked: true },
    { text: "rf", marked: true },
    { text: " x; ", marked: false },
    { text: "rm", marked: true },
  ]);
});
