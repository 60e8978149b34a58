import { blockLimit, splitBlocks } from "../richtext/blocks";
import type { Sought } from "../search/sought";
import type { Row } from "./rows";

/** Of the rows that show an item, the one that holds what is sought, or else the first. */
export function landingRow(rows: readonly Row[], seq: number, sought: Sought | undefined): Row | undefined {
  const own = rows.filter((row) => "item" in row && row.item.seq === seq);
  const [first] = own;
  if (!sought || own.length < 2) return first;
  if (first?.type === "reply") {
    const blocks = splitBlocks(first.item.text ?? "");
    const start = blocks[sought.pick(blocks.map((block) => block.source))]?.start ?? 0;
    return own[Math.floor(start / blockLimit)];
  }
  // A subagent's call, and then its report.
  const call = first?.type === "item" ? first.item.call : undefined;
  return sought.pick([`${call?.title}\n${call?.description ?? ""}`]) < 0 ? own[1] : first;
}
