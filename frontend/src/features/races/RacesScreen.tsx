import { Flag, Repeat } from "lucide-react";
import type { RaceBrief } from "../../api/types.gen";
import { useQuery } from "../../api/useQuery";
import { hrefOf, useApp, useProject } from "../../state/app";
import { currentProject } from "../../state/appPlace";
import { AwaitedRow } from "../../ui/Awaited";
import { Button } from "../../ui/Button";
import { formatAge, plural } from "../../ui/format";
import { MoreRows } from "../../ui/MoreRows";
import { openRace, openReplay } from "./open";
import "./races.css";

export default function RacesScreen() {
  const project = useApp(currentProject);
  return (
    <>
      <header className="view-header">
        <h1 className="grow">Races</h1>
        {project && (
          <>
            <Button icon={Repeat} title={`In ${project.name}`} onClick={() => openReplay(project.id)}>
              Replay…
            </Button>
            <Button icon={Flag} title={`In ${project.name}`} onClick={() => openRace(project.id)}>
              Race…
            </Button>
          </>
        )}
      </header>
      <div className="view-body">
        <div className="column">
          <ul className="card rows" aria-label="Races and replays">
            <Page skip={0} />
          </ul>
        </div>
      </div>
    </>
  );
}

function Page({ skip }: { skip: number }) {
  const { data, problem, reload } = useQuery("races.list", { skip }, String(useApp((app) => app.raceChanges)));
  if (!data) return <AwaitedRow problem={problem} onRetry={reload} offline="The races show once the server is back." />;
  if (!data.races) {
    return (
      <li className="dim">
        No race yet. A race gives one prompt to several agents, and a replay gives them past threads to do again.
      </li>
    );
  }
  return (
    <>
      {data.races.map((race) => (
        <Row key={race.id} race={race} />
      ))}
      {data.more && (
        <MoreRows>
          <Page skip={skip + data.races.length} />
        </MoreRows>
      )}
    </>
  );
}

function Row({ race: { id, project, title, replay, runs, createdAt, endedAt } }: { race: RaceBrief }) {
  const facts = [
    replay ? "Replay" : "Race",
    useProject(project)?.name,
    plural(runs, "run"),
    formatAge(Date.now() - createdAt),
  ];
  return (
    <li className="hstack">
      <a className="race-link grow" href={hrefOf({ race: id })}>
        <span className="truncate">{title}</span>
        <span className="dim small truncate">{facts.join(" · ")}</span>
      </a>
      {!endedAt && <span className="accent small">Running</span>}
    </li>
  );
}
