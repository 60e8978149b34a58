import { parseMarkdown } from "./parseMarkdown";

/** A piece of Markdown that parses on its own. */
export interface Block {
  /** Where the block begins in the whole text. */
  start: number;
  source: string;
  /** The fence or table head to parse first, when an overlong one was cut before this block. */
  lead: string;
  /** Whether the lead is a fence. */
  inCode: boolean;
  /** The block's link definitions, which other blocks may refer to. */
  definitions: string;
}

/** No block is much longer, which bounds the cost of parsing and highlighting one. */
export const blockLimit = 8000;

const fenceOpening = /^([ \t]*(?:(?:[-*+]|\d{1,9}[.)]) +)?)(`{3,}(?=[^`]*$)|~{3,})(.*)/;
const fenceClosing = /^([ \t]*)(`{3,}|~{3,})\s*$/;
const listItem = /^(?:[-*+]|\d{1,9}[.)])(?:\s|$)/;
const tableRule = /^ {0,3}\|? *:?-+:? *\|[-|: ]*\s*$/;
const definition = /^ {0,3}\[[^\]]+\]: *\S/;

interface Split {
  text: string;
  blocks: readonly Block[];
}

/** The latest long texts, so that one that grows is scanned only from its last blocks on. */
let recent: Split[] = [];

export function splitBlocks(text: string): readonly Block[] {
  if (text.length <= blockLimit) return scan(text, 0, "");
  const earlier = recent.find((split) => text.slice(0, split.text.length) === split.text);
  if (earlier?.text.length === text.length) return earlier.blocks;
  // The last cut was judged on a line that may have been incomplete, so it is made again.
  const kept = earlier?.blocks.slice(0, -2) ?? [];
  const from = earlier?.blocks[kept.length];
  const blocks = kept.concat(scan(text, from?.start ?? 0, from?.lead ?? ""));
  recent = [{ text, blocks }, ...recent.filter((split) => split !== earlier).slice(0, 7)];
  return blocks;
}

/** The code of a cut fence, from one of its blocks to its end. */
export function restOfCode(blocks: readonly Block[], from: number): string {
  const end = blocks.findIndex((block, index) => index > from && !block.inCode);
  const pieces = blocks.slice(from, end < 0 ? undefined : end).map((block) => block.source);
  const [code] = parseMarkdown(blocks[from]?.lead + pieces.join(""));
  return code?.type === "code" ? code.text : "";
}

function scan(text: string, from: number, firstLead: string): Block[] {
  const blocks: Block[] = [];
  let context = new Context(firstLead);
  let block = context.blockAt(from);
  for (let at = from; at < text.length; ) {
    const line = lineAt(text, at);
    const overlong = at - block.start + line.length > blockLimit && !context.closesFence(line);
    if (at > block.start && (context.endsBefore(line) || overlong)) {
      blocks.push({ ...block, source: text.slice(block.start, at) });
      block = context.blockAt(at);
      context = new Context(block.lead);
    }
    if (!context.fence && definition.test(line)) block.definitions += `${line.trim()}\n`;
    context.read(line);
    at += line.length;
  }
  blocks.push({ ...block, source: text.slice(block.start) });
  return blocks;
}

/** The line at an offset with its line break; an overlong one comes in pieces that end at a space. */
function lineAt(text: string, at: number): string {
  const ahead = text.slice(at, at + blockLimit);
  const end = ahead.indexOf("\n") + 1 || (ahead.length === blockLimit && ahead.lastIndexOf(" ") + 1);
  return end ? ahead.slice(0, end) : ahead;
}

/** What the lines of a block have left open. */
class Context {
  fence: { marks: string; indent: number; info: string } | undefined;
  private tableHead = "";
  private inList = false;
  private previous: string | undefined;

  constructor(lead: string) {
    for (const line of lead.match(/.*\r?\n/g) ?? []) this.read(line);
  }

  /** An empty block that takes up what is open. */
  blockAt(start: number): Block {
    const { fence } = this;
    const lead = fence ? `${" ".repeat(Math.min(fence.indent, 3))}${fence.marks}${fence.info}\n` : this.tableHead;
    return { start, source: "", lead, inCode: Boolean(fence), definitions: "" };
  }

  /** A block ends at a blank line, unless what follows is indented or goes on with its list. */
  endsBefore(line: string): boolean {
    if (this.fence || this.previous?.trim() !== "" || !/^\S/.test(line)) return false;
    return !(this.inList && listItem.test(line));
  }

  closesFence(line: string): boolean {
    if (!this.fence) return false;
    const [, indent = "", marks = ""] = fenceClosing.exec(line) ?? [];
    return marks.startsWith(this.fence.marks) && indent.length < this.fence.indent + 4;
  }

  read(line: string) {
    if (!this.fence) this.readProse(line);
    else if (this.closesFence(line)) this.fence = undefined;
    this.previous = line;
  }

  private readProse(line: string) {
    const [, indent = "", marks, info = ""] = fenceOpening.exec(line) ?? [];
    this.inList ||= listItem.test(line.trimStart());
    if (marks && (this.inList || indent.length < 4)) this.fence = { marks, indent: indent.length, info };
    if (marks || line.trim() === "") this.tableHead = "";
    else if (!this.tableHead && this.previous && tableRule.test(line)) this.tableHead = this.previous + line;
  }
}
