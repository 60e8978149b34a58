import { createContext, use } from "react";
import { useStore } from "zustand";
import type { Item } from "../../api/types.gen";
import { useQuery } from "../../api/useQuery";
import { useAgentLabel, useApp } from "../../state/app";
import type { ThreadData, ThreadFeed } from "../../state/threadFeed";
import { formatPath, pathWithin } from "../../ui/format";

/** The thread that the rows below belong to. */
export const FeedContext = createContext<ThreadFeed | undefined>(undefined);

export function useFeed(): ThreadFeed {
  const feed = use(FeedContext);
  if (!feed) throw new Error("A row was rendered outside a timeline.");
  return feed;
}

export function useFeedData<T>(selector: (data: ThreadData) => T): T {
  return useStore(useFeed().store, selector);
}

/** Returns a function that writes a path from the workspace down, or else with "~" for the home folder. */
export function useShorten(): (path: string) => string {
  return useShortenIn(useFeedData(({ thread }) => thread?.workspace ?? ""));
}

export function useShortenIn(workspace: string): (path: string) => string {
  const home = useApp((app) => app.home);
  return (path) => pathWithin(path, workspace) ?? formatPath(path, home);
}

/** Whether an open request is about this item. */
export function useAwaitsUser({ seq }: Item): boolean {
  return useFeedData(({ state }) => state?.requests?.some((request) => request.item === seq) ?? false);
}

/** The item with what was clipped from it, once that has loaded. A running call's output stays the live one. */
export function useWholeItem(item: Item) {
  const thread = useFeed().id;
  const params = item.clipped ? { thread, seq: item.seq } : undefined;
  const query = useQuery("thread.item", params, item.call?.outcome);
  const loaded = query.loading ? undefined : query.data;
  const { call } = item;
  if (!loaded?.call || !call) return { query, whole: loaded ?? item };
  const { title, input, diffs } = loaded.call;
  const output = call.outcome === "running" ? call.output : loaded.call.output;
  return { query, whole: { ...item, call: { ...call, title, input, diffs, output } } };
}

/** The name of the agent that took a turn, once the thread has had more than one. */
export function useTaker(backend: string | undefined): string | undefined {
  const label = useAgentLabel(backend ?? "");
  return useFeedData(({ state }) => (state?.agents?.length ?? 0) > 1) ? label : undefined;
}
