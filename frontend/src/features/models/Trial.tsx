import { CircleCheck } from "lucide-react";
import { useState } from "react";
import { call } from "../../api/client";
import type { ProviderDraft, ProviderTrial } from "../../api/types.gen";
import { formatDuration } from "../../ui/format";
import { CodeText, ProblemView } from "../../ui/ProblemView";
import { useAction } from "../../ui/useAction";
import { summaryOf } from "./facts";

/** A test call of a provider, and what came of it. */
export function useTrial() {
  const [result, setResult] = useState<ProviderTrial>();
  const { busy, problem, run } = useAction();
  function start(draft: ProviderDraft) {
    setResult(undefined);
    void run(() => call("provider.test", draft).then(setResult));
  }
  return { busy, problem, result, start };
}

export function TrialView({ trial: { problem, result } }: { trial: ReturnType<typeof useTrial> }) {
  if (problem) return <ProblemView problem={problem} />;
  if (!result) return null;
  const { model, milliseconds, warning } = result;
  return (
    <div className="trial" role="status">
      <CircleCheck className="good" />
      <div className="grow">
        <p>
          <code>{model.id}</code> answered in {formatDuration(milliseconds)}.
        </p>
        <p className="dim small">{summaryOf(model, "price unknown")}</p>
        {warning && (
          <p className="ask">
            <CodeText text={`${warning.message} ${warning.remedy}`} />
          </p>
        )}
      </div>
    </div>
  );
}
