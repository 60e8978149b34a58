import { call, useOnline } from "../../api/client";
import type { ImportReport } from "../../api/types.gen";
import { useApp } from "../../state/app";
import { Button } from "../../ui/Button";
import { formatPath, plural } from "../../ui/format";
import { CodeText, ProblemView } from "../../ui/ProblemView";
import { useAction } from "../../ui/useAction";
import { aboutImport, ImportThreadButton } from "../export/ImportThreadButton";
import { Group, Row } from "../settings/Group";
import "./imports.css";

export default function ImportSettings() {
  const report = useApp((app) => app.imported);
  const agents = useApp((app) => app.agents);
  const online = useOnline();
  const { run, problem } = useAction();
  const running = report?.status === "running";
  const sources = agents.filter(({ traits }) => traits.terminal).map(({ traits }) => traits.label);
  return (
    <>
      <Group title="Import" about="Sessions from outside Reins become threads that you can search and continue.">
        <Row
          label={`The history of ${new Intl.ListFormat("en").format(sources)}`}
          about="Their files are only read. Importing again adds what is new."
        >
          <Button disabled={!online} onClick={() => run(() => call(running ? "import.cancel" : "import.start", {}))}>
            {running ? "Cancel" : report?.status ? "Import again" : "Import"}
          </Button>
        </Row>
        {report?.status && (
          <li className="vstack">
            <div role="status" aria-busy={running}>
              <p>{headline(report)}</p>
              {report.turns > 0 && <p className="dim small">{gains(report)}</p>}
            </div>
            {running && (
              <progress
                className="import-progress"
                aria-label="Sessions read"
                value={report.done}
                max={report.sessions}
              />
            )}
          </li>
        )}
      </Group>
      {problem && <ProblemView problem={problem} />}
      <Group title="From a file">
        <Row label="An exported thread" about={aboutImport}>
          <ImportThreadButton />
        </Row>
      </Group>
      {report && <Flaws report={report} />}
    </>
  );
}

function headline({ status, sessions, done, turns, failed }: ImportReport): string {
  const found = plural(sessions, "session");
  if (status === "running") return sessions ? `Importing: ${done} of ${found}` : "Looking for sessions…";
  if (status === "cancelled") return `Cancelled after ${done} of ${found}. Import again for the rest.`;
  if (failed) return `Finished, but ${failed} could not be imported.`;
  if (!sessions) return "There is no history to import.";
  return turns ? `Finished: ${found} read.` : `Nothing new in ${found}.`;
}

function gains({ added, updated, turns, calls }: ImportReport): string {
  const parts = [
    added && plural(added, "new thread"),
    updated && plural(updated, "updated thread"),
    plural(turns, "turn"),
    plural(calls, "tool call"),
  ];
  return parts.filter(Boolean).join(" · ");
}

function Flaws({ report: { flaws = [], moreFlaws } }: { report: ImportReport }) {
  const home = useApp((app) => app.home);
  if (flaws.length === 0) return null;
  return (
    <Group title="Could not be read" about="A bad line is skipped, and the rest of its file is read.">
      {flaws.map(({ path, line, cause }) => (
        <Row
          key={`${path}:${line}:${cause}`}
          label={<CodeText text={cause} />}
          about={formatPath(path, home) + (line ? `, line ${line}` : "")}
        />
      ))}
      {moreFlaws && <Row label={`And ${moreFlaws} more`} />}
    </Group>
  );
}
