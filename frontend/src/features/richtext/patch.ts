import { diffWordsWithSpace } from "diff";
import type { Range } from "./spans";

export interface PatchLine {
  /** A gap stands for the unchanged lines between two hunks; a note is "No newline at end of file". */
  kind: "same" | "added" | "removed" | "gap" | "note";
  text: string;
  before?: number;
  after?: number;
}

const hunkHead = /^@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@ ?(.*)/;

/** Numbers the lines of unified hunks. Those of a hunk that does not say where it is get no numbers. */
export function parsePatch(patch: string): PatchLine[] {
  const lines: PatchLine[] = [];
  let before = 0;
  let after = 0;
  for (const line of patch ? patch.replace(/\r?\n$/, "").split(/\r?\n/) : []) {
    const text = line.slice(1);
    if (line.startsWith("@@")) {
      const [, from = 0, to = 0, heading = ""] = hunkHead.exec(line) ?? [];
      before = Number(from);
      after = Number(to);
      if (lines.length > 0) lines.push({ kind: "gap", text: heading });
    } else if (line[0] === "\\") lines.push({ kind: "note", text: text.trim() });
    else if (line[0] === "+") lines.push({ kind: "added", text, after: after ? after++ : undefined });
    else if (line[0] === "-") lines.push({ kind: "removed", text, before: before ? before++ : undefined });
    else lines.push({ kind: "same", text, before: before ? before++ : undefined, after: after ? after++ : undefined });
  }
  return lines;
}

/** The changed words of each removed line and of the added line that took its place. */
export function wordMarks(lines: readonly PatchLine[]): Map<PatchLine, Range[]> {
  const marks = new Map<PatchLine, Range[]>();
  let removed: PatchLine[] = [];
  let previous: PatchLine["kind"] = "same";
  for (const line of lines) {
    if (line.kind === "note") continue;
    if (line.kind !== "added" && previous !== "removed") removed = [];
    previous = line.kind;
    if (line.kind === "removed") removed.push(line);
    const old = line.kind === "added" && removed.shift();
    const changed = old && changedWords(old.text, line.text);
    if (changed) marks.set(old, changed.removed).set(line, changed.added);
  }
  return marks;
}

/** Undefined for lines so unlike that marks would be noise. */
function changedWords(before: string, after: string) {
  const parts = before.length + after.length < 2000 && diffWordsWithSpace(before, after, { maxEditLength: 40 });
  if (!parts) return undefined;
  const common = parts.reduce((sum, part) => sum + (part.added || part.removed ? 0 : part.value.trim().length), 0);
  if (common < 0.4 * Math.max(before.trim().length, after.trim().length)) return undefined;
  const ranges = (side: "added" | "removed") => {
    let at = 0;
    return parts.flatMap((part): Range[] => {
      if (part[side] || !(part.added || part.removed)) at += part.value.length;
      return part[side] ? [[at - part.value.length, at]] : [];
    });
  };
  return { removed: ranges("removed"), added: ranges("added") };
}
