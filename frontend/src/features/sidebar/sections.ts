import type { Thread } from "../../api/types.gen";

export interface Sections {
  waiting: Thread[];
  working: Thread[];
  pinned: Thread[];
  /** The rest, by the id of their project. */
  resting: Map<string, Thread[]>;
}

export function titleOf(thread: Pick<Thread, "title">): string {
  return thread.title || "Untitled thread";
}

export function isBusy({ status, tasks }: Thread): boolean {
  return status === "working" || status === "waiting" || !!tasks;
}

/** Puts each thread in one section, newest first. Busy ones go by their creation, so that they hold still as they work. */
export function sectionsOf(threads: Thread[]): Sections {
  const sections: Sections = { waiting: [], working: [], pinned: [], resting: new Map() };
  const time = (thread: Thread) => (isBusy(thread) ? thread.createdAt : thread.updatedAt);
  for (const thread of threads.toSorted((a, b) => time(b) - time(a) || (a.id < b.id ? 1 : -1))) {
    if (thread.status === "waiting") sections.waiting.push(thread);
    else if (isBusy(thread)) sections.working.push(thread);
    else if (thread.pinned) sections.pinned.push(thread);
    else if (sections.resting.has(thread.project)) sections.resting.get(thread.project)?.push(thread);
    else sections.resting.set(thread.project, [thread]);
  }
  return sections;
}

const mostUnreadAdded = 10;

/** The first threads of a section, and of the later ones the open thread and a few that are unread. */
export function shownOf(threads: Thread[], limit: number, open: string | undefined): Thread[] {
  let added = 0;
  return threads.filter(({ id, unread }, at) => at < limit || (unread && added++ < mostUnreadAdded) || id === open);
}
