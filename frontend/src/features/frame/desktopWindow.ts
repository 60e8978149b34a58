import { openExternal } from "../../api/client";
import { native, stayOnDrop } from "../../api/native";
import { toast } from "../../ui/toast";
import { keys } from "../palette/keys";
import { runShortcut } from "../palette/shortcuts";
import { openProject } from "../projects/pickFolder";

const settledAfterMs = 300;

function listen<T>(name: string, run: (detail: T) => void) {
  addEventListener(name, (event) => run((event as CustomEvent<T>).detail));
}

async function takeLaunch() {
  const { route, note } = await native.takeLaunch();
  if (route) location.hash = route;
  if (note) toast(note);
}

function rememberSize() {
  let timer: ReturnType<typeof setTimeout> | undefined;
  addEventListener("resize", () => {
    clearTimeout(timer);
    timer = setTimeout(() => native.saveSize().catch(console.warn), settledAfterMs);
  });
}

function linkAt({ target }: Event) {
  return target instanceof Element ? target.closest<HTMLAnchorElement>("a[href]") : null;
}

/** A link's own click opens the browser. On Linux the window stops every navigation; elsewhere a link has no menu. */
function stayOnLinks() {
  listen("native-link", openExternal);
  addEventListener("auxclick", (event) => {
    const link = linkAt(event);
    if (!link || event.button !== 1) return;
    event.preventDefault();
    link.click();
  });
  if (!navigator.platform.startsWith("Linux"))
    addEventListener("contextmenu", (event) => linkAt(event) && event.preventDefault());
}

/** Does the page's part of the desktop window's menus, launches, size and links. */
export function joinWindow() {
  stayOnDrop();
  stayOnLinks();
  rememberSize();
  listen<keyof typeof keys | "addProject">("native-menu", (name) =>
    name === "addProject" ? openProject() : runShortcut(keys[name]),
  );
  listen("native-launch", takeLaunch);
  takeLaunch().catch(console.warn);
}
