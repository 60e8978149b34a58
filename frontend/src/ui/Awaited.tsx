import { useOnline } from "../api/client";
import type { Problem } from "../api/types.gen";
import { ProblemView } from "./ProblemView";

interface AwaitedProps {
  problem?: Problem;
  onRetry?: () => void;
  /** What it says while the server is away. */
  offline?: string;
}

/** Stands in for what has not been read, or could not be. */
export function Awaited({ problem, onRetry, offline = "This shows once the server is back." }: AwaitedProps) {
  const online = useOnline();
  if (problem) return <ProblemView problem={problem} onRetry={onRetry} />;
  return <p className="dim">{online ? "Loading…" : offline}</p>;
}

export function AwaitedRow(props: AwaitedProps) {
  return (
    <li>
      <Awaited {...props} />
    </li>
  );
}
