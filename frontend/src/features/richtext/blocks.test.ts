import { expect, test } from "vitest";
import { blockLimit, restOfCode, splitBlocks } from "./blocks";
import { parseMarkdown } from "./parseMarkdown";

const sources = (text: string) => splitBlocks(text).map((block) => block.source);
const lines = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => line(n)).join("\n");

test.each([
  ["paragraphs", ["one\n\n", "two\nmore\n\n\n", "# three"]],
  ["Windows line ends", ["one\r\n\r\n", "```\r\na\r\n\r\nb\r\n```\r\n\r\n", "two"]],
  ["a fence with blank lines", ["```go\na\n\nb\n```\n\n", "after"]],
  ["a fence within a longer one", ["````md\n```\n\nx\n```\n\ny\n````\n\n", "after"]],
  ["an unfinished fence", ["before\n\n", "~~~\na\n\nb"]],
  ["backticks that are inline code", ["```a``` b\n\n", "after"]],
  ["a loose list", ["1. a\n\n   more\n\n2. b\n\n", "after"]],
  ["a fence in a list item", ["- ```sh\n  a\n\n  ```\n\n", "after"]],
  ["indented code that holds a fence", ["    ```\n\n", "after"]],
])("splits %s", (_, blocks) => {
  expect(sources(blocks.join(""))).toEqual(blocks);
});

const overlong = {
  code: `\`\`\`go\n${lines(3000, (n) => (n % 7 ? `x := ${n}` : ""))}\n\`\`\`\n\nafter`,
  table: `| a | b |\n|---|---|\n${lines(3000, (n) => `| ${n} | y |`)}`,
  list: lines(3000, (n) => `${n + 1}. item`),
  line: "word ".repeat(9000),
  word: "x".repeat(30_000),
  mixed: lines(900, (n) => `## ${n}\n\n1. a\n\n2. b\n\n\`\`\`\nx\n\ny\n\`\`\`\n`),
};

test.each(Object.entries(overlong))("an overlong %s is cut into bounded blocks that lose nothing", (_, text) => {
  expect(sources(text).join("")).toBe(text);
  expect(Math.max(...sources(text).map((source) => source.length))).toBeLessThan(blockLimit + 10);
});

test.each(Object.entries(overlong))("a streamed %s splits as it would at once", (_, text) => {
  const atOnce = splitBlocks(text);
  // Push that split out of the cache.
  for (const filler of "ABCDEFGH") splitBlocks(filler.repeat(blockLimit + 1));
  for (let length = 0; length < text.length; length += 37) splitBlocks(text.slice(0, length));
  expect(splitBlocks(text)).toEqual(atOnce);
});

test("a cut fence goes on as code and copies whole", () => {
  const blocks = splitBlocks(overlong.code);
  const [first] = parseMarkdown(blocks[0]?.source ?? "");
  expect(blocks[1]).toMatchObject({ lead: "```go\n", inCode: true });
  expect(parseMarkdown(overlong.code)[0]).toMatchObject({
    text: `${first?.type === "code" && first.text}\n${restOfCode(blocks, 1)}`,
  });
});

test("a cut table keeps its head", () => {
  const { lead, source } = splitBlocks(overlong.table)[1] ?? {};
  expect(parseMarkdown(`${lead}${source}`)[0]).toMatchObject({ type: "table", header: [{ text: "a" }, { text: "b" }] });
});

test("a growing text keeps its earlier blocks", () => {
  const before = splitBlocks(overlong.mixed);
  expect(splitBlocks(`${overlong.mixed}more`)[10]).toBe(before[10]);
});
