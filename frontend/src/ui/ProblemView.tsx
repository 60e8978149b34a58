import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Problem } from "../api/types.gen";
import { Button } from "./Button";
import "./problem.css";

/** Plain text in which `backticks` mark code. */
export function CodeText({ text, showCode }: { text: string; showCode?: (code: string) => ReactNode }) {
  return text.split(/`([^`]+)`/).map((part, index) =>
    index % 2 ? (
      // biome-ignore lint/suspicious/noArrayIndexKey: a part has no identity but its place
      <code key={index} className="code-text">
        {showCode?.(part) ?? part}
      </code>
    ) : (
      part
    ),
  );
}

interface ProblemViewProps {
  problem: Problem;
  onRetry?: () => void;
  /** Other actions. */
  children?: ReactNode;
}

/** The cause, the remedy and the evidence. */
export function ProblemView({ problem, onRetry, children }: ProblemViewProps) {
  return (
    <div className="problem" role="alert">
      <CircleAlert className="bad" />
      <div className="grow">
        <p>
          <CodeText text={problem.message} />
        </p>
        {problem.remedy && (
          <p className="dim">
            <CodeText text={problem.remedy} />
          </p>
        )}
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
        {problem.detail && <pre tabIndex={0}>{problem.detail}</pre>}
      </div>
      {onRetry && (
        <Button size="small" onClick={() => onRetry()}>
          Try again
        </Button>
      )}
      {children}
    </div>
  );
}
