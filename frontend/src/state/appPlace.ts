import type { Project } from "../api/types.gen";
import { type App, followLocation, hrefOf, useApp } from "./app";
import { setPreferences, usePreferences } from "./appPreferences";

/** The project that a new thread would go to: the one on the screen, or else the last one that was. */
export function currentProject({ projects, threads, route }: App): Project | undefined {
  const withId = (id: string | undefined) => projects.find((project) => project.id === id);
  const shown = route.project ?? route.settings ?? threads[route.thread ?? ""]?.project;
  return withId(shown) ?? withId(usePreferences.getState().lastProject) ?? projects[0];
}

/** Notes where the user is, and returns to that thread when the app next opens with no place named. */
export function rememberPlace() {
  useApp.subscribe((app, before) => {
    if (!app.loaded || (before.loaded && app.route === before.route)) return;
    const { lastThread } = usePreferences.getState();
    if (!before.loaded && !location.hash && lastThread && app.threads[lastThread]) {
      history.replaceState(null, "", hrefOf({ thread: lastThread }));
      return followLocation();
    }
    setPreferences({ lastProject: currentProject(app)?.id, lastThread: app.route.thread });
  });
}
