import { ArrowDown } from "lucide-react";
import { type MouseEvent, type ReactNode, useEffectEvent, useLayoutEffect, useMemo } from "react";
import { Virtualizer } from "virtua";
import { useStore } from "zustand";
import { usePaneLabel } from "../../state/panes";
import type { ThreadFeed } from "../../state/threadFeed";
import { Button } from "../../ui/Button";
import { usePainted } from "../../ui/usePainted";
import { watchMatches } from "../search/highlight";
import { Sought } from "../search/sought";
import { landingRow } from "./landing";
import { RowView } from "./RowView";
import { buildRows, type Row } from "./rows";
import { FeedContext } from "./scope";
import { useReaderPlace } from "./useReaderPlace";
import "./timeline.css";
import "./rows.css";

/** A thread's items, of which only those near the viewport are in the page. */
export function Timeline({ feed, empty }: { feed: ThreadFeed; empty: ReactNode }) {
  const log = useStore(feed.store, (data) => data.log);
  const toggled = useStore(feed.store, (data) => data.toggled);
  const rows = useMemo(() => buildRows(log, toggled), [log, toggled]);
  if (rows.length === 0) return empty;
  return (
    <FeedContext value={feed}>
      <Rows feed={feed} rows={rows} />
    </FeedContext>
  );
}

function Rows({ feed, rows }: { feed: ThreadFeed; rows: Row[] }) {
  const { scroller, listProps, endInView, hold, land, jumpToEnd } = useReaderPlace(rows, (lastSeen) => {
    feed.reading = lastSeen?.turn;
  });
  const painted = usePainted();
  const endWanted = useStore(feed.store, (data) => data.endWanted);
  const showEnd = useEffectEvent(jumpToEnd);
  useLayoutEffect(() => {
    if (endWanted) showEnd();
  }, [endWanted]);

  const found = useStore(feed.store, (data) => data.found);
  const sought = useMemo(() => (found?.text ? new Sought(found.text) : undefined), [found]);
  const landing = useMemo(() => found && landingRow(rows, found.seq, sought), [rows, found, sought]);
  const arrive = useEffectEvent(() => {
    if (!landing || !scroller.current) return;
    land(landing);
    return sought && watchMatches(scroller.current, sought, hold);
  });
  useLayoutEffect(() => (found ? arrive() : undefined), [found]);

  /** What the reader opens stays under their pointer. */
  function holdIfOpening({ target }: MouseEvent) {
    if ((target as Element).closest("[aria-expanded], [data-reveals], .code-more")) hold();
  }

  function jump() {
    feed.showEnd();
    // The button is about to go, and the focus with it.
    scroller.current?.focus();
  }

  return (
    <div className="timeline">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard */}
      <section ref={scroller} aria-label={usePaneLabel("Timeline")} tabIndex={0} onClickCapture={holdIfOpening}>
        <Virtualizer {...listProps} data={rows} itemSize={40} bufferSize={painted ? 400 : 0}>
          {(row) => {
            const found = row.id === landing?.id;
            return <RowView key={row.id} row={row} found={found} sought={found ? sought : undefined} />;
          }}
        </Virtualizer>
      </section>
      {!endInView && (
        <Button className="jump" size="small" icon={ArrowDown} onClick={jump}>
          Jump to the end
        </Button>
      )}
    </div>
  );
}
