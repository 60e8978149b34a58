import { useApp } from "../../state/app";

/** The id of the thread that the user has before their eyes, if any. */
export function watchedThread(): string | undefined {
  return document.hasFocus() ? useApp.getState().route.thread : undefined;
}

/** Calls the listener whenever the app changes, or the window gains or loses the focus. */
export function onAttention(listener: () => void) {
  useApp.subscribe(listener);
  addEventListener("focus", listener);
  addEventListener("blur", listener);
}
