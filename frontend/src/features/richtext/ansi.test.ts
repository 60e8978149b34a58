import { expect, test } from "vitest";
import { head, parseAnsi, pieces, plainText, tail } from "./ansi";

test("colours and styles become classes, and last across lines", () => {
  expect(parseAnsi("a\x1b[1;31mb\nc\x1b[0md\x1b[92me")).toEqual([
    { text: "a" },
    { text: "b\nc", className: "ansi-red ansi-bold" },
    { text: "d" },
    { text: "e", className: "ansi-green" },
  ]);
});

test("exact colours are mixed with the theme's text colour", () => {
  expect(parseAnsi("\x1b[38;2;1;2;3ma\x1b[38;5;196mb").map((run) => run.style?.color)).toEqual([
    "color-mix(in oklab, rgb(1, 2, 3) 45%, var(--text))",
    "color-mix(in oklab, rgb(255, 0, 0) 45%, var(--text))",
  ]);
});

test.each([
  ["a progress bar", "10%\r50%\r100%\ndone", "100%\ndone"],
  ["Windows line ends", "a\r\nb\r\n", "a\nb\n"],
  ["a line that waits to be redrawn", "50%\r", "50%"],
  ["a spinner", "- wait\x1b[2K\x1b[1Gdone", "done"],
  ["cursor moves", "\x1b[?25l\x1b[2J\x1b[3;4Ha\x1b(B\x1b7b", "ab"],
  ["a title and a clipboard write", "\x1b]0;title\x07a\x1b]52;c;eA==\x1b\\b", "ab"],
  ["a hyperlink", "\x1b]8;;javascript:x\x1b\\label\x1b]8;;\x1b\\", "label"],
  ["an escape cut off", "a\x1b[3", "a"],
  ["a bell, a NUL and overstriking", "\x07\x00N\bNAME", "NAME"],
  ["markup", "<b>&amp;</b> [1m", "<b>&amp;</b> [1m"],
])("%s", (_, output, shown) => {
  expect(plainText(output)).toBe(shown);
  expect(parseAnsi(output).reduce((all, run) => all + run.text, "")).toBe(shown);
});

test("a colour set before a carriage return still holds", () => {
  expect(parseAnsi("\x1b[32m1\r2")).toEqual([{ text: "2", className: "ansi-green" }]);
});

test("head and tail bound both lines and characters", () => {
  expect(head("a\nb\nc\n", 2)).toBe("a\nb\n");
  expect(head("x".repeat(1e6), 2)).toHaveLength(400);
  expect(tail("a\nb\nc\n", 2)).toBe("b\nc\n");
  expect(tail("\na", 5)).toBe("\na");
  expect(tail("x".repeat(1e6), 2)).toHaveLength(400);
});

test("long output is cut between lines, and a colour carries over until it is reset", () => {
  const output = `\x1b[31m${"red line\n".repeat(1000)}\x1b[0m${"plain line\n".repeat(1000)}`;
  const cut = pieces(output);
  expect(cut.map(plainText).join("")).toBe(plainText(output));
  expect(cut.every((piece) => piece.endsWith("\n"))).toBe(true);
  expect(parseAnsi(cut[2] ?? "")).toMatchObject([{ className: "ansi-red" }]);
  expect(parseAnsi(cut.at(-1) ?? "")).toMatchObject([{ className: undefined }]);
});
