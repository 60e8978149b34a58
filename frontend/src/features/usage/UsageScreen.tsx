import { ChevronDown, X } from "lucide-react";
import { useQuery } from "../../api/useQuery";
import { amendRoute, useAgentLabel, useApp, useProject } from "../../state/app";
import { Button } from "../../ui/Button";
import { Menu } from "../../ui/Menu";
import { useNow } from "../../ui/useNow";
import { AwaitedTab } from "../context/AwaitedTab";
import { AccountLimits } from "./AccountLimits";
import { edgesOf, type Range, ranges } from "./periods";
import { modelName, Report } from "./Report";
import "./usageScreen.css";

export default function UsageScreen() {
  const { days = "", project, agent, model } = useApp((app) => app.route);
  const range = Object.hasOwn(ranges, days) ? (days as Range) : "30";
  const version = `${useApp((app) => app.usageVersion)}`;
  const now = useNow("minute");
  const overview = useQuery("usage.overview", {}, version);
  const edges = overview.data && edgesOf(range, now, overview.data.since);
  const report = useQuery("usage.sum", edges && { edges, project, backend: agent, model }, version);
  const projectName = useProject(project)?.name ?? "A removed project";
  const agentLabel = useAgentLabel(agent ?? "");
  return (
    <>
      <header className="view-header">
        <h1 className="grow">Usage</h1>
        <Menu
          label="Period"
          placement="bottom-end"
          items={Object.entries(ranges).map(([days, label]) => ({
            label,
            checked: days === range,
            onSelect: () => amendRoute({ days }),
          }))}
          trigger={(props) => (
            <Button {...props}>
              <span className="visually-hidden">Period:</span> {ranges[range]}
              <ChevronDown />
            </Button>
          )}
        />
      </header>
      <div className="view-body">
        <div className="column usage-screen">
          <div className="usage-filters hstack">
            {project && <Filter name={projectName} onClear={() => amendRoute({ project: undefined })} />}
            {agent && <Filter name={agentLabel} onClear={() => amendRoute({ agent: undefined })} />}
            {model !== undefined && <Filter name={modelName(model)} onClear={() => amendRoute({ model: undefined })} />}
          </div>
          {report.data ? <Report report={report.data} /> : <AwaitedTab query={overview.data ? report : overview} />}
          {overview.data && <AccountLimits accounts={overview.data.limits} />}
        </div>
      </div>
    </>
  );
}

function Filter({ name, onClear }: { name: string; onClear: () => void }) {
  return (
    <Button size="small" aria-label={`Remove the filter ${name}`} onClick={onClear}>
      <span className="truncate">Only {name}</span>
      <X />
    </Button>
  );
}
