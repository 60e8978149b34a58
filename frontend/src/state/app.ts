import { create } from "zustand";
import type { Agent, AppChange, Project, Thread } from "../api/types.gen";
import { currentRoute, hrefOf, type Route } from "./appRoute";

export { hrefOf, type Route };

export interface App {
  /** Set by the first snapshot. */
  loaded: boolean;
  version: string;
  demo: boolean;
  home: string;
  projects: Project[];
  /** The threads that the sidebar lists, by id. None is archived. */
  threads: Record<string, Thread>;
  projectsWithMore: string[];
  agents: Agent[];
  route: Route;
}

export const useApp = create<App>(() => ({
  loaded: false,
  version: "",
  demo: false,
  home: "",
  projects: [],
  threads: {},
  projectsWithMore: [],
  agents: [],
  route: {},
}));

export function applyAppChange(change: AppChange) {
  useApp.setState((app) => changed(app, change));
}

function changed(app: App, change: AppChange): Partial<App> {
  const { snapshot, thread, threadDeleted, project, projectRemoved, agents } = change;
  const threadsWhere = (keep: (thread: Thread) => boolean) => byId(Object.values(app.threads).filter(keep));
  if (snapshot) {
    const { version, home, demo = false, projects = [], projectsWithMore = [], threads = [] } = snapshot;
    const agents = snapshot.agents ?? [];
    return { loaded: true, version, home, demo, projects, projectsWithMore, agents, threads: byId(threads) };
  }
  if (thread && !thread.archived) return { threads: { ...app.threads, [thread.id]: thread } };
  if (thread || threadDeleted) return { threads: threadsWhere(({ id }) => id !== (thread?.id ?? threadDeleted)) };
  if (project) {
    const at = app.projects.findIndex(({ id }) => id === project.id);
    return { projects: at < 0 ? [...app.projects, project] : app.projects.with(at, project) };
  }
  if (projectRemoved) {
    return {
      projects: app.projects.filter(({ id }) => id !== projectRemoved),
      threads: threadsWhere(({ project }) => project !== projectRemoved),
    };
  }
  return agents ? { agents } : app;
}

function byId(threads: Thread[]): Record<string, Thread> {
  return Object.fromEntries(threads.map((thread) => [thread.id, thread]));
}

export function followLocation() {
  useApp.setState({ route: currentRoute() });
}

export function navigate(route: Route) {
  location.hash = hrefOf(route);
  followLocation();
}

export function useProject(id: string | undefined): Project | undefined {
  return useApp((app) => app.projects.find((project) => project.id === id));
}

export function useAgent(name: string | undefined): Agent | undefined {
  return useApp((app) => app.agents.find((agent) => agent.config.name === name));
}

/** The name that the user knows a backend by, also after the agent has been removed. */
export function useAgentLabel(name: string): string {
  return useAgent(name)?.traits.label ?? name;
}

export function isReady(agent: Agent): boolean {
  return !agent.checking && !agent.problem;
}
