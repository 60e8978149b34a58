import { Archive, Ellipsis, Gavel, ListChecks, Square, Trash2, Trophy } from "lucide-react";
import { useState } from "react";
import { call } from "../../api/client";
import type { Race } from "../../api/types.gen";
import { useQuery } from "../../api/useQuery";
import { hrefOf, useApp } from "../../state/app";
import { Awaited } from "../../ui/Awaited";
import { Button, IconButton } from "../../ui/Button";
import { plural } from "../../ui/format";
import { Menu, type MenuItem } from "../../ui/Menu";
import { ProblemView } from "../../ui/ProblemView";
import { Spinner } from "../../ui/Spinner";
import { toastError } from "../../ui/toast";
import { useRefreshes } from "../changes/open";
import { useActions } from "../palette/actions";
import { askToArchive, askToCheck, askToDelete, askToJudge } from "./actions";
import { ReplayTable } from "./ReplayTable";
import { RunColumn } from "./RunColumn";
import { kindOf, nameOf } from "./words";
import "./races.css";

/** Keeps a race current by one reading at a time. */
function useRace(id: string) {
  const [version, setVersion] = useState("");
  const query = useQuery("race.get", { race: id }, version);
  const live = !query.data?.endedAt;
  const changes = useApp((app) => app.raceChanges + (live ? app.callChanges + app.usageVersion : 0));
  const latest = `${changes} ${useRefreshes()}`;
  if (!query.loading && version !== latest) setVersion(latest);
  return query;
}

/** A long table would hide the heat that was just opened. */
function reveal(element: HTMLElement | null) {
  element?.scrollIntoView({ block: "start" });
}

export default function RaceScreen({ id }: { id: string }) {
  const { data: race, problem, reload } = useRace(id);
  const place = Number(useApp((app) => app.route.heat) ?? Number.NaN);
  const heat = race?.heats[race.heats.length === 1 ? 0 : place];
  return (
    <>
      <header className="view-header race-header">
        <a href={hrefOf({ view: "races" })}>Races</a>
        <span className="dim">/</span>
        <h1 className="grow truncate">{race?.title ?? "Race"}</h1>
        {race && <Actions race={race} />}
      </header>
      <div className="view-body race vstack">
        {!race && <Awaited problem={problem} onRetry={reload} offline="The race shows once the server is back." />}
        {race && race.heats.length > 1 && <ReplayTable race={race} open={place} />}
        {race && heat && (
          <>
            <section key={place} ref={reveal} className="race-brief" aria-label="Task">
              {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
              <p tabIndex={0}>{heat.prompt}</p>
              <p className="dim small">
                {heat.prompts > 1 && `And ${plural(heat.prompts - 1, "more prompt")}. `}
                {race.check ? (
                  <>
                    Check: <code className="code-text">{race.check}</code>
                  </>
                ) : (
                  "No check."
                )}
              </p>
            </section>
            <Verdict race={race} />
            <div className="race-columns">
              {heat.runs?.map((run) => (
                <RunColumn key={run.thread} race={race} run={run} />
              ))}
            </div>
          </>
        )}
      </div>
    </>
  );
}

function Actions({ race }: { race: Race }) {
  const items: (MenuItem | false)[] = [
    { label: race.check ? "Run the check again…" : "Run a check…", icon: ListChecks, onSelect: () => askToCheck(race) },
    race.heats.length === 1 && { label: "Ask a judge…", icon: Gavel, onSelect: () => askToJudge(race) },
    { label: "Archive all…", icon: Archive, onSelect: () => askToArchive(race) },
    { label: "Delete…", icon: Trash2, danger: true, separated: true, onSelect: () => askToDelete(race) },
  ];
  const stop = () => call("race.stop", { race: race.id }).catch(toastError);
  useActions([!race.endedAt && { label: "Stop all", icon: Square, onSelect: stop }, ...items], "Race");
  const label = `Actions for this ${kindOf(race)}`;
  return (
    <>
      <span className="dim small" role="status">
        {race.endedAt ? (race.stopped ? "Stopped" : "Over") : "Running"}
      </span>
      {!race.endedAt && (
        <Button icon={Square} onClick={stop}>
          Stop all
        </Button>
      )}
      <Menu
        label={label}
        placement="bottom-end"
        items={items.filter((item) => item !== false)}
        trigger={(props) => <IconButton icon={Ellipsis} label={label} {...props} />}
      />
    </>
  );
}

function Verdict({ race }: { race: Race }) {
  const agents = useApp((app) => app.agents);
  const { verdict, judge } = race;
  if (!judge || (!verdict && race.stopped)) return null;
  if (verdict?.problem) {
    const problem = { ...verdict.problem, message: `There is no verdict. ${verdict.problem.message}` };
    return (
      <ProblemView problem={problem}>
        <Button size="small" onClick={() => askToJudge(race)}>
          Ask again…
        </Button>
      </ProblemView>
    );
  }
  const winner = race.heats[0]?.runs?.find(({ thread }) => thread === verdict?.winner);
  const name = winner && (winner.original ? "the original" : nameOf(winner.settings, agents).whole);
  return (
    <section className="race-verdict card" aria-label="Verdict">
      {verdict?.reason ? (
        <>
          {winner ? <Trophy className="accent" /> : <Gavel className="dim" />}
          <div>
            <h2>
              {winner ? `The judge prefers ${verdict.letters?.[winner.thread]}: ${name}` : "The judge found none best"}
            </h2>
            <p className="dim">{verdict.reason}</p>
          </div>
        </>
      ) : (
        <>
          {verdict ? <Spinner /> : <Gavel className="dim" />}
          <p className="dim">
            {verdict ? "The judge is comparing them." : "A judge compares them once all have ended."}
          </p>
        </>
      )}
    </section>
  );
}
