import { CopyButton } from "../../ui/CopyButton";
import { useHighlighted } from "./highlight";
import { SpanText } from "./SpanText";
import { findRanges, markRanges } from "./spans";

/** A whole shell command, wrapped so that no part of it is out of sight. With flagged parts, only they are coloured. */
export function Command({ command, flagged }: { command: string; flagged?: readonly string[] }) {
  const lines = useHighlighted(command, flagged ? undefined : "bash");
  const spans = lines.flatMap((line, index) => (index > 0 ? [{ text: "\n" }, ...line] : line));
  return (
    <div className="code-block command">
      <span className="code-corner">
        <CopyButton label="Copy command" text={command} />
      </span>
      <pre>
        <SpanText spans={markRanges(spans, findRanges(command, flagged ?? []))} />
      </pre>
    </div>
  );
}
