import { ChevronDown, ChevronRight, Plus, Settings2 } from "lucide-react";
import { memo, useEffect, useState } from "react";
import { shallow } from "zustand/shallow";
import type { Project, Thread } from "../../api/types.gen";
import { loadOlderThreads, navigate, useApp } from "../../state/app";
import { setPreferences, usePreferences } from "../../state/appPreferences";
import { IconButton } from "../../ui/Button";
import { toastError } from "../../ui/toast";
import { newThread } from "../welcome/newThread";
import { shownOf } from "./sections";
import { ThreadRow } from "./ThreadRow";

const firstRows = 6;
const moreRows = 20;

/** Threads of any project that are in the same state. */
export function StatusSection({ name, threads }: { name: string; threads: Thread[] }) {
  const [pages, setPages] = useState(0);
  if (threads.length === 0) return null;
  return (
    <section aria-label={name}>
      <h2 className="sidebar-heading">
        {name} · {threads.length}
      </h2>
      <Rows threads={threads} limit={(pages + 1) * moreRows} pages={pages} onPages={setPages} detailed />
    </section>
  );
}

/** A change to one thread renders only its own project again. */
export const ProjectSection = memo(
  ProjectThreads,
  (before, after) => before.project === after.project && shallow(before.threads, after.threads),
);

function ProjectThreads({ project: { id, name, path }, threads }: { project: Project; threads: Thread[] }) {
  const [pages, setPages] = useState(0);
  const folded = usePreferences((preferences) => preferences.folded.includes(id));
  const older = useApp((app) => app.older[id]);
  const limit = firstRows + pages * moreRows;
  // The snapshot also holds old threads that are unread, so its count says nothing of the later pages.
  const short = !folded && (threads.length < limit || (pages > 0 && (older?.listed ?? 0) < limit));
  useEffect(() => {
    if (older && short) loadOlderThreads(id).catch(toastError);
  }, [id, older, short]);
  const toggle = () =>
    setPreferences((now) => ({ folded: folded ? now.folded.filter((other) => other !== id) : [...now.folded, id] }));

  return (
    <section aria-label={`Project ${name}`}>
      <div className="sidebar-heading sidebar-project">
        <h2 className="grow">
          <button type="button" aria-expanded={!folded} title={path} onClick={toggle}>
            <span className="truncate">{name}</span>
            {folded ? <ChevronRight size={12} /> : <ChevronDown size={12} className="on-hover" />}
            {folded && threads.some(({ unread }) => unread) && (
              <span className="dot accent" role="img" aria-label="Unread" />
            )}
          </button>
        </h2>
        <IconButton
          className="on-hover"
          icon={Settings2}
          size="small"
          label={`Settings of ${name}`}
          onClick={() => navigate({ settings: id })}
        />
        <IconButton icon={Plus} size="small" label={`New thread in ${name}`} onClick={() => newThread(id)} />
      </div>
      {!folded && <Rows threads={threads} limit={limit} pages={pages} onPages={setPages} hasOlder={!!older} />}
    </section>
  );
}

interface RowsProps {
  threads: Thread[];
  limit: number;
  /** How often the user has asked for more. */
  pages: number;
  onPages: (pages: number) => void;
  hasOlder?: boolean;
  detailed?: boolean;
}

function Rows({ threads, limit, pages, onPages, hasOlder, detailed }: RowsProps) {
  const open = useApp(({ route }) => threads.find(({ id }) => id === route.thread)?.id);
  const shown = shownOf(threads, limit, open);
  return (
    <>
      <ul className="plain-list">
        {shown.map((thread) => (
          <ThreadRow key={thread.id} thread={thread} open={thread.id === open} detailed={detailed} />
        ))}
      </ul>
      <div className="sidebar-more">
        {(hasOlder || shown.length < threads.length) && (
          <button type="button" className="sidebar-link" onClick={() => onPages(pages + 1)}>
            Show more
          </button>
        )}
        {pages > 0 && (
          <button type="button" className="sidebar-link" onClick={() => onPages(0)}>
            Show fewer
          </button>
        )}
      </div>
    </>
  );
}
