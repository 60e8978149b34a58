import { Plus, RefreshCw } from "lucide-react";
import { call, useOnline } from "../../api/client";
import { useApp } from "../../state/app";
import { Button } from "../../ui/Button";
import { ProblemView } from "../../ui/ProblemView";
import { useAction } from "../../ui/useAction";
import { AgentRow } from "./AgentRow";
import { askToAddCommand } from "./agentForms";
import "./agents.css";

/** Which agents were found, and how to mend those that are not ready. */
export function AgentList() {
  const agents = useApp((app) => app.agents);
  const online = useOnline();
  const { busy, problem, run } = useAction();
  return (
    <section className="vstack" aria-label="Agents">
      <div className="hstack">
        <h2 className="grow">Agents</h2>
        <Button size="small" variant="ghost" icon={Plus} disabled={!online} onClick={askToAddCommand}>
          Add an ACP agent…
        </Button>
        <Button
          size="small"
          variant="ghost"
          icon={RefreshCw}
          disabled={!online}
          onClick={() => run(() => call("agents.refresh", {}))}
        >
          {busy ? "Checking…" : "Check again"}
        </Button>
      </div>
      {problem && <ProblemView problem={problem} />}
      <ul className="card rows">
        {agents.map((agent) => (
          <AgentRow key={agent.config.name} agent={agent} />
        ))}
      </ul>
    </section>
  );
}
