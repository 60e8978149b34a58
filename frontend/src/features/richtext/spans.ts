/** A run of code with one look. */
export interface Span {
  text: string;
  className?: string;
  marked?: boolean;
}

/** From a start offset up to an end offset. */
export type Range = readonly [start: number, end: number];

/** Cuts spans at the edges of ranges, and marks the pieces inside. */
export function markRanges(spans: readonly Span[], ranges: readonly Range[]): Span[] {
  const edges = [...new Set(ranges.flat())].sort((a, b) => a - b);
  let offset = 0;
  return spans.flatMap((span) => {
    const from = offset;
    offset += span.text.length;
    const starts = [from, ...edges.filter((edge) => edge > from && edge < offset)];
    return starts.map((start, index) => ({
      ...span,
      text: span.text.slice(start - from, (starts[index + 1] ?? offset) - from),
      marked: ranges.some((range) => range[0] <= start && start < range[1]),
    }));
  });
}

/** Every place where one of the parts occurs in a text. */
export function findRanges(text: string, parts: readonly string[]): Range[] {
  const ranges: Range[] = [];
  for (const part of parts.filter(Boolean)) {
    for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length)) {
      ranges.push([at, at + part.length]);
    }
  }
  return ranges;
}
