import { CalendarClock, Plus } from "lucide-react";
import { useQuery } from "../../api/useQuery";
import { useApp } from "../../state/app";
import { Awaited } from "../../ui/Awaited";
import { Button } from "../../ui/Button";
import { Placeholder } from "../thread/Placeholder";
import { editSchedule } from "./open";
import { ScheduleRow } from "./ScheduleRow";
import "./schedules.css";

export default function SchedulesScreen() {
  const hasProjects = useApp((app) => app.projects.length > 0);
  const version = useApp((app) => `${app.scheduleChanges} ${app.deletions}`);
  const { data, problem, reload } = useQuery("schedules.list", {}, version);
  function body() {
    if (!data) return <Awaited problem={problem} onRetry={reload} offline="Schedules show once the server is back." />;
    if (data.length === 0) {
      return (
        <Placeholder icon={CalendarClock} title="Nothing is scheduled">
          <p className="dim">
            A schedule sends a prompt once or again and again.{" "}
            {hasProjects ? "Add one here, or ask an agent to." : "Add a project first."}
          </p>
        </Placeholder>
      );
    }
    return (
      <>
        <ul className="card rows" aria-label="Schedules">
          {data.map((summary) => (
            <ScheduleRow key={summary.schedule.id} summary={summary} version={version} />
          ))}
        </ul>
        <p className="dim small">
          Reins' server stays on for these after you close the window. Nothing runs while it is stopped or the computer
          sleeps, and after a reboot not until you open Reins.
        </p>
      </>
    );
  }
  return (
    <>
      <header className="view-header">
        <h1 className="grow">Schedules</h1>
        <Button icon={Plus} disabled={!hasProjects} onClick={() => editSchedule()}>
          New schedule…
        </Button>
      </header>
      <div className="view-body">
        <div className="column vstack">{body()}</div>
      </div>
    </>
  );
}
