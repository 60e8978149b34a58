import { memo, useMemo, useState } from "react";
import { CopyButton } from "../../ui/CopyButton";
import { head, parseAnsi, plainText, tail } from "./ansi";
import "./code.css";

const firstLines = 40;
const mostLines = 5000;

/** The last few lines of terminal output. */
export function OutputPreview({ text }: { text: string }) {
  return (
    <div className="code-block output">
      <Ansi text={tail(text, 6)} />
    </div>
  );
}

/** Terminal output of any length, revealed in steps from one end. */
export function Output({ text, from }: { text: string; from: "start" | "end" }) {
  const [lines, setLines] = useState(firstLines);
  const shown = (from === "end" ? tail : head)(text, lines);
  const more = shown.length < text.length && (
    <button type="button" className="code-more" disabled={lines >= mostLines} onClick={() => setLines(lines * 5)}>
      {lines >= mostLines ? "Copy the output to read the rest" : from === "end" ? "Show earlier output" : "Show more"}
    </button>
  );
  return (
    <div className="code-block output">
      <span className="code-corner">
        <CopyButton label="Copy output" text={() => plainText(text)} />
      </span>
      {from === "end" && more}
      <Ansi text={shown} />
      {from === "start" && more}
    </div>
  );
}

const Ansi = memo(function Ansi({ text }: { text: string }) {
  const runs = useMemo(() => parseAnsi(text.trimEnd()), [text]);
  return (
    <pre>
      {runs.map(({ text, className, style }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a run has no identity but its position
        <span key={index} className={className} style={style}>
          {text}
        </span>
      ))}
    </pre>
  );
});
