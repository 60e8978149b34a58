import { useEffect, useMemo } from "react";
import { useStore } from "zustand";
import { navigate, useApp } from "./app";
import { type ThreadData, ThreadFeed } from "./threadFeed";

export type { ThreadData };

interface Shared {
  feed: ThreadFeed;
  users: number;
}

const open = new Map<string, Shared>();

/** The thread's feed, which stays subscribed while any component uses it. */
export function useThreadFeed(id: string): ThreadFeed {
  const shared = useMemo(() => share(id), [id]);
  useEffect(() => retain(shared), [shared]);
  return shared.feed;
}

/** Reads from an open thread. The selector must return a value that the data holds, or a primitive. */
export function useThread<T>(id: string, selector: (data: ThreadData) => T): T {
  return useStore(useThreadFeed(id).store, selector);
}

/** What is known of a thread now, if it is open. */
export function dataOf(id = ""): ThreadData | undefined {
  return open.get(id)?.feed.store.getState();
}

/** Takes a thread's timeline to its end, if it is open. */
export function showEndOf(id: string) {
  open.get(id)?.feed.showEnd();
}

/** Opens a thread at an item, with some searched text highlighted in it. */
export function openItem(thread: string, seq: number, find?: string) {
  navigate({ thread, item: String(seq), find });
}

/** Subscribes to a thread as soon as the route names it, so that its snapshot travels while its screen renders. */
export function followPanes() {
  let releases: (() => void)[] = [];
  function follow() {
    const earlier = releases;
    releases = useApp.getState().panes.map(({ thread = "" }) => retain(share(thread)));
    for (const release of earlier) release();
  }
  follow();
  useApp.subscribe(({ panes }, before) => panes === before.panes || follow());
}

function share(id: string): Shared {
  const shared = open.get(id) ?? { feed: new ThreadFeed(id), users: 0 };
  open.set(id, shared);
  return shared;
}

function retain(shared: Shared): () => void {
  shared.users++;
  open.set(shared.feed.id, shared);
  if (!shared.feed.unsubscribe) shared.feed.subscribe();
  return () => {
    shared.users--;
    // One component may hand over to another within a commit.
    queueMicrotask(() => {
      if (shared.users > 0) return;
      shared.feed.unsubscribe?.();
      shared.feed.unsubscribe = undefined;
      open.delete(shared.feed.id);
    });
  };
}
