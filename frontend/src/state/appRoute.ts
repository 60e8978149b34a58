/** What the window shows. It lives in the URL's fragment. */
export interface Route {
  thread?: string;
  /** A new thread in this project. */
  project?: string;
  /** A page of the settings: "general", "agents" or a project's id. */
  settings?: string;
  view?: "archive";
}

export function currentRoute(): Route {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

export function hrefOf(route: Route): string {
  return `#${new URLSearchParams(Object.entries(route))}`;
}
