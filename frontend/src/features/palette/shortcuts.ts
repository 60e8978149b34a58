import { navigate, useApp } from "../../state/app";
import { isKey } from "../../ui/keys";
import { newThread } from "../welcome/newThread";
import { keys } from "./keys";
import { openSheet } from "./open";
import { openPalette } from "./Palette";

const actions: Record<string, () => void> = {
  [keys.palette]: openPalette,
  [keys.sheet]: openSheet,
  [keys.sheetOutsideFields]: openSheet,
  [keys.newThread]: newThread,
  [keys.inbox]: () => navigate({ view: "inbox" }),
  [keys.settings]: () => navigate({ settings: "general" }),
};

export function runShortcut(chord: string) {
  if (useApp.getState().loaded && !document.querySelector("dialog[open]")) actions[chord]?.();
}

/** Starts the shortcuts that work on every screen. */
export function startShortcuts() {
  addEventListener("keydown", (event) => {
    const chord = Object.keys(actions).find((chord) => isKey(event, chord));
    if (!chord || !useApp.getState().loaded) return;
    if (chord === keys.sheetOutsideFields && document.activeElement?.matches("input, textarea, select")) return;
    event.preventDefault();
    runShortcut(chord);
  });
}
