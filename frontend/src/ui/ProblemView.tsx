import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Problem } from "../api/types.gen";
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

/** The cause, the remedy and the evidence. Children are the actions, such as Retry. */
export function ProblemView({ problem, children }: { problem: Problem; children?: ReactNode }) {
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
      {children}
    </div>
  );
}
