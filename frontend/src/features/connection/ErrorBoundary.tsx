import { Component, type ReactNode } from "react";
import { problemOf } from "../../api/problem";
import type { Problem } from "../../api/types.gen";
import { Button } from "../../ui/Button";
import { ProblemView } from "../../ui/ProblemView";
import "./connection.css";

interface Props {
  /** A new value gives the children another try. */
  resetKey?: string;
  children: ReactNode;
}

export class ErrorBoundary extends Component<Props, { problem?: Problem }> {
  override state: { problem?: Problem } = {};

  static getDerivedStateFromError(error: unknown) {
    return { problem: { ...problemOf(error), detail: error instanceof Error ? error.stack : undefined } };
  }

  override componentDidUpdate(before: Props) {
    if (this.state.problem && before.resetKey !== this.props.resetKey) this.setState({ problem: undefined });
  }

  override render() {
    const { problem } = this.state;
    if (!problem) return this.props.children;
    return (
      <div className="gate">
        <h1>This view could not be drawn</h1>
        <p className="dim">Your agents are still running, and your threads are saved.</p>
        <ProblemView problem={problem} />
        <Button onClick={() => location.reload()}>Reload</Button>
      </div>
    );
  }
}
