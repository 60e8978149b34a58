import { type KeyboardEvent, memo, use, useLayoutEffect, useMemo, useRef, useState } from "react";
import { Virtualizer } from "virtua";
import { CopyButton } from "../../ui/CopyButton";
import { SoughtContext } from "../search/sought";
import { head, parseAnsi, pieces, plainText, tail } from "./ansi";
import "./code.css";

const firstLines = 24;

interface Props {
  text: string;
  /** The end that matters most. */
  from: "start" | "end";
}

/** The last few lines of terminal output. */
export function OutputPreview({ text }: { text: string }) {
  return (
    <div className="code-block output">
      <Ansi text={tail(text.trimEnd(), 6)} />
    </div>
  );
}

/** Terminal output of any length: one end of it at first, and on demand all of it in a box that scrolls. */
export function Output({ text, from }: Props) {
  const [whole, setWhole] = useState(false);
  const shown = (from === "end" ? tail : head)(text, firstLines);
  const sought = use(SoughtContext);
  // The piece that holds what is sought, if that is not among the lines that show anyway.
  const foundAt = useMemo(
    () => (sought ? sought.pick([whole ? "" : shown, ...pieces(text)].map(plainText)) - 1 : -1),
    [sought, text, shown, whole],
  );
  if (foundAt >= 0 && !whole) setWhole(true);
  const more = !whole && shown.length < text.length && (
    <button type="button" className="code-more" onClick={() => setWhole(true)}>
      Show all
    </button>
  );
  return (
    <div className="code-block output">
      <span className="code-corner">
        <CopyButton label="Copy output" text={() => plainText(text)} />
      </span>
      {from === "end" && more}
      {whole ? <WholeOutput text={text} from={from} foundAt={foundAt} /> : <Ansi text={shown.trimEnd()} />}
      {from === "start" && more}
    </div>
  );
}

function WholeOutput({ text, from, foundAt }: Props & { foundAt: number }) {
  const all = useMemo(() => pieces(text), [text]);
  const box = useRef<HTMLElement>(null);
  // The text may still be loading or growing, so the box stays at its end until the reader takes over.
  const pinned = useRef<"start" | "end" | undefined>(from);
  const unpin = () => {
    pinned.current = undefined;
  };
  function keepPinned() {
    if (pinned.current) box.current?.scrollTo(0, pinned.current === "end" ? box.current.scrollHeight : 0);
  }
  /** The browser's own jumps aim at a height that changes on the way. */
  function pinByKey(event: KeyboardEvent) {
    pinned.current = event.key === "Home" ? "start" : event.key === "End" ? "end" : undefined;
    // With the box at its end, the browser would pass the key on to the timeline.
    if (pinned.current && !event.shiftKey) event.preventDefault();
    keepPinned();
  }
  const [byReader] = useState(foundAt < 0);
  useLayoutEffect(() => {
    if (byReader) box.current?.focus({ preventScroll: true });
  }, [byReader]);
  useLayoutEffect(() => {
    if (foundAt >= 0) pinned.current = undefined;
  }, [foundAt]);
  useLayoutEffect(keepPinned);
  return (
    <section
      ref={box}
      className="output-whole"
      aria-label="Whole output"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard
      tabIndex={0}
      onWheel={unpin}
      onPointerDown={unpin}
      onKeyDown={pinByKey}
    >
      <Virtualizer data={all} onResize={keepPinned} keepMounted={foundAt >= 0 ? [foundAt] : undefined}>
        {(piece, index) => <Ansi key={index} text={piece} />}
      </Virtualizer>
    </section>
  );
}

const Ansi = memo(function Ansi({ text }: { text: string }) {
  return (
    <pre>
      {parseAnsi(text).map(({ text, className, style }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a run has no identity but its position
        <span key={index} className={className} style={style}>
          {text}
        </span>
      ))}
    </pre>
  );
});
