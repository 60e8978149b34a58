import { diffWordsWithSpace } from "diff";
import type { Range } from "./spans";

export interface PatchLine {
  /** A gap stands for the unchanged lines between two hunks; a note is "No newline at end of file". */
  kind: "same" | "added" | "removed" | "gap" | "note";
  text: string;
  before?: number;
  after?: number;
  crlf?: true;
}

const hunkHead = /^@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@ ?(.*)/;

/** Numbers the lines of unified hunks. Those of a hunk that does not say where it is get no numbers. */
export function parsePatch(patch: string): PatchLine[] {
  const lines: PatchLine[] = [];
  let before = 0;
  let after = 0;
  for (const raw of patch ? patch.replace(/\n$/, "").split("\n") : []) {
    const crlf = raw.endsWith("\r") || undefined;
    const line = crlf ? raw.slice(0, -1) : raw;
    const text = line.slice(1);
    if (line.startsWith("@@")) {
      const [, from = 0, to = 0, heading = ""] = hunkHead.exec(line) ?? [];
      before = Number(from);
      after = Number(to);
      if (lines.length > 0) lines.push({ kind: "gap", text: heading });
    } else if (line[0] === "\\") lines.push({ kind: "note", text: text.trim() });
    else if (line[0] === "+") lines.push({ kind: "added", text, crlf, after: after ? after++ : undefined });
    else if (line[0] === "-") lines.push({ kind: "removed", text, crlf, before: before ? before++ : undefined });
    else lines.push({ kind: "same", text, before: before ? before++ : undefined, after: after ? after++ : undefined });
  }
  return lines;
}

/** For each removed line the added one that took its place, and the other way round. */
export function partnersOf(lines: readonly PatchLine[]): Map<PatchLine, PatchLine> {
  const partners = new Map<PatchLine, PatchLine>();
  let removed: PatchLine[] = [];
  let taken = 0;
  let previous: PatchLine["kind"] = "same";
  for (const line of lines) {
    if (line.kind === "note") continue;
    if (line.kind !== "added" && previous !== "removed" && removed.length > 0) removed = [];
    if (removed.length === 0) taken = 0;
    previous = line.kind;
    if (line.kind === "removed") removed.push(line);
    const old = line.kind === "added" && removed[taken++];
    if (old) partners.set(old, line).set(line, old);
  }
  return partners;
}

/** The words in which a line differs from its partner. */
export function wordMarks(line: PatchLine, partner: PatchLine | undefined): Range[] | undefined {
  if (!partner) return undefined;
  if (line.text.length + partner.text.length >= 2000) return changedMiddle(line.text, partner.text);
  return line.kind === "removed"
    ? changedWords(line.text, partner.text)?.removed
    : changedWords(partner.text, line.text)?.added;
}

/** What lies between the start and the end that two long lines share, unless that is most of the line. */
function changedMiddle(text: string, other: string): Range[] | undefined {
  const most = Math.min(text.length, other.length);
  let [start, end] = [0, 0];
  while (start < most && text[start] === other[start]) start++;
  while (start + end < most && text[text.length - 1 - end] === other[other.length - 1 - end]) end++;
  return start + end > 200 ? [[start, text.length - end]] : undefined;
}

/** Undefined for lines so unlike that marks would be noise. */
function changedWords(before: string, after: string) {
  const parts = diffWordsWithSpace(before, after, { maxEditLength: 40 });
  if (!parts) return undefined;
  const common = parts.reduce((sum, part) => sum + (part.added || part.removed ? 0 : part.value.trim().length), 0);
  if (common < 0.4 * Math.max(before.trim().length, after.trim().length)) return undefined;
  const ranges = (side: "added" | "removed", text: string) => {
    const marks: Range[] = [];
    let at = 0;
    for (const part of parts) {
      const from = at;
      if (part[side] || !(part.added || part.removed)) at += part.value.length;
      if (!part[side]) continue;
      // Changed words with only spaces between them read as one change.
      const last = marks.at(-1);
      if (last && !text.slice(last[1], from).trim()) marks[marks.length - 1] = [last[0], at];
      else marks.push([from, at]);
    }
    return marks;
  };
  return { removed: ranges("removed", before), added: ranges("added", after) };
}
