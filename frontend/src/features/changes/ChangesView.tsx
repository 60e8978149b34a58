import { ChevronsDownUp, ChevronsUpDown, Columns2, FileCheck, ListTree, Unplug } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { useOnline } from "../../api/client";
import type { Changes, ChangesParams } from "../../api/types.gen";
import { setPreferences, usePreferences } from "../../state/appPreferences";
import { IconButton } from "../../ui/Button";
import { plural } from "../../ui/format";
import { ProblemView } from "../../ui/ProblemView";
import { Spinner } from "../../ui/Spinner";
import { useActions } from "../palette/actions";
import { DiffStat } from "../richtext/Diff";
import { Placeholder } from "../thread/Placeholder";
import { DiffList, type DiffListHandle, type Place } from "./DiffList";
import { FileTree } from "./FileTree";
import { ReviewProvider } from "./ReviewProvider";
import { useReview, useReviewState } from "./review";
import { useChanges } from "./useChanges";

interface Props {
  /** Any thread will do, not only the one that is open. */
  params: ChangesParams;
  /** Each new object is scrolled to. */
  place?: Place;
  /** Is given a place that is not among the changes. */
  onMissing?: (place: Place) => void;
  /** Whether the tree shows until the reader says otherwise. */
  roomy?: boolean;
  /** What leads the toolbar. */
  lead?: (changes: Changes | undefined) => ReactNode;
  /** Offered when nothing has changed. */
  instead?: ReactNode;
}

/** A scope's changes, live, to read, comment on and revert. It fills a flex column. */
export function ChangesView(props: Props) {
  const { params } = props;
  return (
    <ReviewProvider key={JSON.stringify(params)} thread={params.thread} scope={params.scope}>
      <Scope {...props} />
    </ReviewProvider>
  );
}

const nothing = {
  turn: "No file has changed in this turn",
  thread: "This thread has changed no file",
  uncommitted: "Everything is committed",
  branch: "Nothing differs from the base",
};

function Scope({ params, place, onMissing, roomy, lead, instead }: Props) {
  const review = useReview();
  const online = useOnline();
  const { data, problem, reload } = useChanges(params);
  const files = data?.files;
  const split = usePreferences((preferences) => !!preferences.splitDiffs);
  const [tree = roomy, setTree] = useState<boolean>();
  const [current, setCurrent] = useState<string>();
  const allFolded = useReviewState(({ folded }) => !!files?.every(({ path }) => folded.has(path)));
  const list = useRef<DiffListHandle>(null);

  const goTo = useEffectEvent((to: Place) =>
    files?.some(({ path }) => path === to.path) ? list.current?.show(to) : onMissing?.(to),
  );
  const listed = !!data;
  useEffect(() => (place && listed ? goTo(place) : undefined), [place, listed]);

  const paths = files?.map(({ path }) => path) ?? [];
  const views = files
    ? [
        { icon: ListTree, label: "File tree", on: !!tree, onSelect: () => setTree(!tree) },
        { icon: Columns2, label: "Side by side", on: split, onSelect: () => setPreferences({ splitDiffs: !split }) },
        {
          icon: allFolded ? ChevronsUpDown : ChevronsDownUp,
          label: allFolded ? "Unfold all files" : "Fold all files",
          onSelect: () => review.fold(paths, !allFolded),
        },
      ]
    : [];
  useActions(views, "Changes");

  return (
    <div className="review">
      <div className="review-bar">
        {lead?.(data)}
        <span className="review-totals grow truncate dim small" role="status">
          {files && (
            <>
              {plural(files.length, "file")} <DiffStat files={files} />
            </>
          )}
        </span>
        {views.map(({ icon, label, on, onSelect }, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a button keeps the focus when its label changes
          <IconButton key={at} icon={icon} label={label} aria-pressed={on} onClick={onSelect} />
        ))}
      </div>
      {data?.more && <p className="review-note ask">{plural(data.more, "more file")} changed than can be listed.</p>}
      {files ? (
        <div className="review-body">
          {tree && <FileTree files={files} current={current} onPick={(path) => list.current?.show({ path })} />}
          <DiffList ref={list} files={files} split={split} onCurrent={setCurrent} />
        </div>
      ) : problem ? (
        <div className="review-note">
          <ProblemView problem={problem} onRetry={reload} />
        </div>
      ) : data ? (
        <Placeholder icon={FileCheck} title={nothing[params.scope]}>
          {instead}
        </Placeholder>
      ) : online ? (
        <div className="thread-placeholder appears-late">
          <Spinner label="Comparing" />
        </div>
      ) : (
        <Placeholder icon={Unplug} title="The changes cannot be loaded now">
          <p className="dim">They show as soon as the server is back.</p>
        </Placeholder>
      )}
    </div>
  );
}
