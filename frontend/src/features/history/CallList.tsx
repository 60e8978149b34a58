import { ArrowUp } from "lucide-react";
import { type KeyboardEvent, useEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { Virtualizer, type VirtualizerHandle } from "virtua";
import type { CallEntry } from "../../api/types.gen";
import { Button } from "../../ui/Button";
import { plural } from "../../ui/format";
import { LedgerRow } from "./LedgerRow";

const rowHeight = 33;

interface CallListProps {
  calls: CallEntry[];
  /** Whether the last change to the calls was at their start. */
  refreshed?: boolean;
  /** Called whenever the end of what is loaded is near. */
  onNearEnd: () => void;
}

/** Calls, of which only those near the viewport are in the page. New ones do not move a reader who has scrolled or opened a row. */
export function CallList({ calls, refreshed, onNearEnd }: CallListProps) {
  const list = useRef<VirtualizerHandle>(null);
  const scroller = useRef<HTMLElement>(null);
  const [opened, setOpened] = useState<readonly number[]>([]);
  const [focused, setFocused] = useState<number>();
  /** While the reader is away from the top, the newest call that was there when they left. */
  const [left, setLeft] = useState<number>();
  const newest = calls[0]?.id ?? 0;
  const held = left !== undefined || opened.length > 0;
  const unseen = left === undefined ? 0 : calls.findIndex(({ id }) => id <= left);
  const current = Math.max(
    0,
    calls.findIndex(({ id }) => id === focused),
  );

  function checkEnd() {
    const { scrollOffset = 0, viewportSize = 0, scrollSize = 0 } = list.current ?? {};
    if (scrollOffset + viewportSize + 20 * rowHeight >= scrollSize) onNearEnd();
  }
  useEffect(checkEnd);

  const seen = useRef(newest);
  function onScroll(offset: number) {
    setLeft(offset > 0 ? (left ?? seen.current) : undefined);
    checkEnd();
  }
  useEffect(() => {
    if (!held || !list.current?.scrollOffset) seen.current = newest;
  });

  function focusRow(index: number) {
    const at = Math.max(0, Math.min(index, calls.length - 1));
    flushSync(() => setFocused(calls[at]?.id));
    list.current?.scrollToIndex(at, { align: "nearest" });
    // A row that has just been mounted is hidden until it is measured.
    const focus = () =>
      scroller.current?.querySelector<HTMLElement>(`[data-id="${calls[at]?.id}"]`)?.focus({ preventScroll: true });
    focus();
    requestAnimationFrame(() => requestAnimationFrame(() => at === latest.current && focus()));
    latest.current = at;
  }
  const latest = useRef(0);

  function onKeyDown(event: KeyboardEvent) {
    const page = Math.floor((list.current?.viewportSize ?? 0) / rowHeight);
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, Home: -Infinity, End: Infinity }[
      event.key
    ];
    if (!step || !(event.target as Element).matches(".ledger-line")) return;
    event.preventDefault();
    focusRow(current + step);
  }

  return (
    <div className="ledger-list">
      <div className="ledger-line ledger-head" aria-hidden="true">
        <span className="ledger-time">Time</span>
        <span className="ledger-call">Call</span>
        <span className="ledger-outcome">Outcome</span>
        <span className="ledger-took">Took</span>
        <span className="ledger-decider">Decided by</span>
        <span className="ledger-agent">Agent</span>
        <span className="ledger-thread">Thread</span>
      </div>
      <section ref={scroller} aria-label="Tool calls" onKeyDown={onKeyDown}>
        <Virtualizer
          ref={list}
          data={calls}
          itemSize={rowHeight}
          shift={refreshed && held}
          keepMounted={[current]}
          onScroll={onScroll}
        >
          {(row, index) => (
            <LedgerRow
              key={row.id}
              row={row}
              open={opened.includes(row.id)}
              current={index === current}
              onFocus={() => setFocused(row.id)}
              onToggle={() =>
                setOpened(opened.includes(row.id) ? opened.filter((id) => id !== row.id) : [...opened, row.id])
              }
            />
          )}
        </Virtualizer>
      </section>
      {unseen > 0 && (
        <Button className="ledger-new" size="small" icon={ArrowUp} onClick={() => focusRow(0)}>
          {plural(unseen, "new call")}
        </Button>
      )}
    </div>
  );
}
