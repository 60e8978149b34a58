import { useLayoutEffect, useRef, useState } from "react";
import type { VirtualizerHandle } from "virtua";
import type { Row } from "./rows";

/** A visible row and how far its top is below the top of the viewport. */
interface Anchor {
  id: string;
  offset: number;
}

/** Scrolling down to within this many pixels of the end resumes following. */
const nearEnd = 24;

/** The rows that a turn ends with: the last part of its answer, its changed files and the live row. */
const lastRows = 3;

/** How far below the top of the viewport a row is landed on. */
const landingOffset = 96;

/**
 * Holds a virtual list at its end while the reader is there, and otherwise holds the rows they see
 * still, whatever is added, removed or resized. virtua's own `shift` and `scrollToIndex` cannot do
 * this: both keep steering for as long as rows resize, which a streaming reply does without pause.
 */
export function useReaderPlace(rows: readonly Row[], onMove: (lastSeen: Row | undefined) => void) {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useRef<VirtualizerHandle>(null);
  const place = useRef({ anchors: undefined as Anchor[] | undefined, top: 0, rows, landed: false });
  const [endInView, setEndInView] = useState(true);

  const toBottom = (element: HTMLElement) => element.scrollHeight - element.clientHeight - element.scrollTop;
  /** After a jump far back, the last row is not the end of the thread. */
  const toEnd = (element: HTMLElement) => (place.current.rows.at(-1)?.type === "live" ? toBottom(element) : Infinity);

  function follow() {
    place.current.anchors = undefined;
    place.current.landed = false;
    setEndInView(true);
    onMove(undefined);
  }

  function hold() {
    if (!scroller.current || !list.current) return;
    const { scrollTop, clientHeight } = scroller.current;
    const { findItemIndex, getItemOffset } = list.current;
    const first = findItemIndex(scrollTop);
    const seen = place.current.rows.slice(first, findItemIndex(scrollTop + clientHeight) + 1);
    place.current.anchors = seen.flatMap((row, index) =>
      row.type === "gap" && row.listing === "main"
        ? []
        : [{ id: row.id, offset: getItemOffset(first + index) - scrollTop }],
    );
    onMove(seen.at(-1));
  }

  function restore() {
    const element = scroller.current;
    if (!element || !list.current) return;
    const { anchors, rows } = place.current;
    const anchor = anchors && survivor(anchors, rows);
    const end = element.scrollTop + toBottom(element);
    const top = anchor ? list.current.getItemOffset(anchor.index) - anchor.offset : anchors ? element.scrollTop : end;
    const distance = Math.abs(top - element.scrollTop);
    if (distance >= 1) element.scrollTop = top;
    place.current.top = element.scrollTop;
    // At the very top the rows have moved up with what shrank above them, and that is now their place.
    if (top < 0) place.current.anchors = anchors?.map(({ id, offset }) => ({ id, offset: offset + top }));
    // After a long jump the list must learn of it before the next paint, or that frame is blank.
    if (distance > 100) queueMicrotask(() => element.dispatchEvent(new Event("scroll")));
  }

  function onScroll() {
    const element = scroller.current;
    if (!element) return;
    const moved = element.scrollTop - place.current.top;
    if (moved === 0) return;
    place.current.top = element.scrollTop;
    if (toEnd(element) <= (moved > 0 ? nearEnd : 1)) return follow();
    if (moved > 0 && !place.current.anchors) return;
    hold();
    setEndInView(toEnd(element) <= nearEnd);
  }

  function onResize() {
    restore();
    if (!place.current.anchors || !scroller.current) return;
    if (toEnd(scroller.current) <= 1 && !place.current.landed) follow();
    else setEndInView(toEnd(scroller.current) <= nearEnd);
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: restore reads only refs
  useLayoutEffect(() => {
    const before = place.current.rows;
    place.current.rows = rows;
    // A row that only grows reports that itself, so streamed text forces no layout.
    if (before === rows || before.length !== rows.length || before.some(({ id }, n) => id !== rows[n]?.id)) restore();
  }, [rows]);

  // The rows in view keep their elements, and so focus and selection, while their indexes change.
  const { anchors } = place.current;
  const first = anchors ? survivor(anchors, rows)?.index : Math.max(0, rows.length - lastRows);
  const keepMounted =
    first === undefined
      ? undefined
      : Array.from({ length: anchors?.length ?? lastRows }, (_, n) => first + n).filter((n) => n < rows.length);

  return {
    scroller,
    listProps: { ref: list, onScroll, onResize, keepMounted },
    endInView,
    /** Keeps the rows in view where they are through a change that the reader is about to make. */
    hold,
    /** Brings a row near the top, and holds it there even if the end is in view too. */
    land(row: Row) {
      place.current.anchors = [{ id: row.id, offset: landingOffset }];
      place.current.landed = true;
      onMove(row);
      onResize();
    },
    jumpToEnd() {
      follow();
      restore();
    },
  };
}

/** The first anchor whose row is still there. */
function survivor(anchors: readonly Anchor[], rows: readonly Row[]) {
  for (const { id, offset } of anchors) {
    const index = rows.findLastIndex((row) => row.id === id);
    if (index >= 0) return { index, offset };
  }
  return undefined;
}
