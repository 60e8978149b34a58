import { navigate, useApp } from "../../state/app";
import { hasMod } from "../../ui/keys";
import { newThread } from "../welcome/newThread";
import { keys } from "./keys";
import { openPalette } from "./Palette";

const actions: Record<string, () => void> = {
  [keys.palette]: openPalette,
  [keys.newThread]: newThread,
  [keys.settings]: () => navigate({ settings: "general" }),
};

export function startShortcuts() {
  addEventListener("keydown", (event) => {
    if (!hasMod(event) || event.altKey || !useApp.getState().loaded) return;
    const action = actions[`Mod+${event.shiftKey ? "Shift+" : ""}${event.key.toUpperCase()}`];
    if (!action) return;
    event.preventDefault();
    if (!document.querySelector("dialog[open]")) action();
  });
}
