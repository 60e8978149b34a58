import { flushSync } from "react-dom";
import { navigate, useApp } from "../../state/app";
import { currentProject } from "../../state/appPlace";
import { focusComposer } from "../composer/focus";

/** Readies the user to type a first message, also when that screen is showing already. */
export function newThread(project = currentProject(useApp.getState())?.id) {
  flushSync(() => navigate(project ? { project } : {}));
  focusComposer();
}
