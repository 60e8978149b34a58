import { memo } from "react";
import { CopyButton } from "../../ui/CopyButton";
import { useHighlighted } from "./highlight";
import { languageOf } from "./languages";
import { SpanText } from "./SpanText";
import type { Span } from "./spans";

interface Props {
  code: string;
  /** What follows the opening backticks. */
  fence?: string;
  /** Set on the later pieces of a long block. */
  continued?: boolean;
  /** Set on all pieces but the last: returns the code of those that follow. */
  rest?: () => string;
}

export const CodeBlock = memo(function CodeBlock({ code, fence = "", continued, rest }: Props) {
  const name = fence.split(/[\s:,{]/, 1)[0] ?? "";
  const lines = useHighlighted(code, languageOf(name));
  return (
    <div className="code-block" data-continued={continued || undefined} data-cut={rest ? true : undefined}>
      {!continued && (
        <div className="code-head">
          <span className="code-title">{name || "text"}</span>
          <CopyButton label="Copy code" text={() => (rest ? `${code}\n${rest()}` : code)} />
        </div>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: wide code scrolls by keyboard */}
      <pre tabIndex={0}>
        {lines.map((spans, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a line's number is its identity
          <Line key={index} spans={spans} />
        ))}
      </pre>
    </div>
  );
});

const Line = memo(
  ({ spans }: { spans: Span[] }) => (
    <span className="code-line">
      <SpanText spans={spans} />
      {"\n"}
    </span>
  ),
  ({ spans: a }, { spans: b }) =>
    a.length === b.length && a.every((span, n) => span.text === b[n]?.text && span.className === b[n]?.className),
);
