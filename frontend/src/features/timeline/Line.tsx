import type { ReactNode } from "react";
import type { Query } from "../../api/useQuery";
import { ProblemView } from "../../ui/ProblemView";
import { Spinner } from "../../ui/Spinner";
import { useFeed } from "./scope";

/** A row that the reader can open and close. */
export interface Openable {
  id: string;
  open: boolean;
}

interface ToggleProps {
  row: Openable;
  className: string;
  children: ReactNode;
}

export function Toggle({ row: { id, open }, className, children }: ToggleProps) {
  const feed = useFeed();
  return (
    <button type="button" className={className} aria-expanded={open} onClick={() => feed.toggle(id, !open)}>
      {children}
    </button>
  );
}

interface LineProps {
  icon: ReactNode;
  /** Makes the line the button that opens this row. */
  opens?: Openable;
  className?: string;
  children: ReactNode;
}

/** One line of the timeline, with its icon in the margin. */
export function Line({ icon, opens, className = "", children }: LineProps) {
  const content = (
    <>
      <span className="line-icon">{icon}</span>
      {children}
    </>
  );
  if (!opens) return <div className={`line ${className}`}>{content}</div>;
  return (
    <Toggle row={opens} className={`line ${className}`}>
      {content}
    </Toggle>
  );
}

/** Stands for what a query has yet to bring, and offers another try if it failed. */
export function Pending({ query }: { query: Pick<Query<unknown>, "loading" | "problem" | "reload"> }) {
  if (query.loading) {
    return (
      <Line icon={<Spinner />} className="dim appears-late">
        Loading…
      </Line>
    );
  }
  return query.problem && <ProblemView problem={query.problem} onRetry={query.reload} />;
}
