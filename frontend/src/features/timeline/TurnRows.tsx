import {
  ChevronRight,
  ChevronsDown,
  ChevronsUp,
  CircleStop,
  Dot,
  FileMinus,
  FilePen,
  FilePlus,
  FileWarning,
} from "lucide-react";
import { useEffect, useState } from "react";
import { problemOf } from "../../api/client";
import type { Problem, Turn } from "../../api/types.gen";
import { hrefOf, type Route } from "../../state/app";
import type { Listing } from "../../state/threadLog";
import { plural } from "../../ui/format";
import { lateTitle } from "../../ui/lateTitle";
import { workspacePath } from "../changes/open";
import { DiffStat } from "../richtext/Diff";
import { visible } from "../richtext/visible";
import { changedPath } from "./callWords";
import { Line, type Openable, Pending, Toggle } from "./Line";
import { useFeed, useFeedData, useShortenIn, useTaker } from "./scope";
import { summaryOf, usageOf } from "./turnWords";

interface Props {
  row: Openable;
  turn: Turn;
}

/** A finished turn in one line, which unfolds its steps if it has any. */
export function Fold({ row, turn }: Props) {
  const { folded, failed, denied } = turn;
  const taker = useTaker(turn.settings.backend);
  return (
    <Line opens={folded ? row : undefined} icon={folded ? <ChevronRight /> : <Dot />} className="fold dim wraps">
      <span onPointerEnter={lateTitle(() => usageOf(turn.usage))}>
        {taker && (
          <>
            <b>{taker}</b> ·{" "}
          </>
        )}
        {summaryOf(turn)}
        {failed && <span className="bad"> · {failed} failed</span>}
        {denied && <span className="ask"> · {denied} denied</span>}
      </span>
    </Line>
  );
}

const firstFiles = 4;
const fileIcons = { added: FilePlus, updated: FilePen, deleted: FileMinus };

export function ChangedFiles({ row, turn: { files = [], filesTotal, tooLarge = [], number, checkpoints } }: Props) {
  const count = filesTotal?.count || files.length;
  const thread = useFeed().id;
  const route: Route = { thread, tab: "changes", scope: "turn", turn: String(number) };
  const workspace = useFeedData((data) => checkpoints?.workspace ?? data.thread?.workspace ?? "");
  const shorten = useShortenIn(workspace);
  return (
    <div className="changed-files code-block">
      <div className="code-head">
        <a className="code-title" href={hrefOf(route)}>
          {plural(count + tooLarge.filter((path) => !files.some((file) => file.path === path)).length, "file")} changed
        </a>
        {files.length > 1 && <DiffStat files={filesTotal ? [filesTotal] : files} />}
      </div>
      <ul className="plain-list">
        {files.slice(0, row.open ? undefined : firstFiles).map((file) => {
          const Icon = fileIcons[file.change];
          return (
            <li key={file.path} title={file.path}>
              <a
                className="hstack"
                href={hrefOf({ ...route, file: workspacePath(file.movedTo ?? file.path, workspace) })}
              >
                <Icon className="dim" role="img" aria-label={file.change} />
                <span className="grow truncate mono">{visible(changedPath(file, shorten))}</span>
                <DiffStat files={[file]} />
              </a>
            </li>
          );
        })}
        {tooLarge.map((path) => (
          <li key={`large ${path}`} title={path}>
            <a className="hstack" href={hrefOf({ ...route, file: workspacePath(path, workspace) })}>
              <FileWarning className="ask" />
              <span className="grow truncate mono">{visible(shorten(path))}</span>
              <span className="dim small">too large for a checkpoint</span>
            </a>
          </li>
        ))}
        {row.open && count > files.length && (
          <li>
            <a className="hstack" href={hrefOf(route)}>
              <span className="accent">And {plural(count - files.length, "more file")}</span>
            </a>
          </li>
        )}
      </ul>
      {files.length > firstFiles && (
        <Toggle row={row} className="code-more">
          {row.open ? "Show fewer" : `Show ${files.length - firstFiles} more`}
        </Toggle>
      )}
    </div>
  );
}

export function Interrupted() {
  return (
    <Line icon={<CircleStop />} className="dim">
      Interrupted before the agent had finished
    </Line>
  );
}

/** Stands for items that are not loaded. It is keyed by how far they are, so each page has a fresh one. */
export function Gap({ listing, later, eager }: { listing: Listing; later: boolean; eager: boolean }) {
  const feed = useFeed();
  const [loading, setLoading] = useState(eager);
  const [problem, setProblem] = useState<Problem>();
  useEffect(() => {
    if (!loading) return;
    feed.load(listing, later).catch((error) => {
      setProblem(problemOf(error));
      setLoading(false);
    });
  }, [feed, listing, later, loading]);
  const reload = () => setLoading(true);
  if (loading || problem) return <Pending query={{ loading, problem, reload }} />;
  return (
    <button type="button" className="line accent" data-reveals onClick={reload}>
      <span className="line-icon">{later ? <ChevronsDown /> : <ChevronsUp />}</span>
      {later ? "Show later steps" : "Show earlier steps"}
    </button>
  );
}
