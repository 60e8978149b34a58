import { create } from "zustand";
import { hasUnansweredCalls } from "../../api/client";
import { useApp } from "../../state/app";

const lookEveryMs = 250;

/** Set while the page is of another version than the server, and cannot reload without losing something. */
export const useOutdated = create(() => false);

/** A draft outlives a reload. What is typed anywhere else does not. */
function holdsInput(): boolean {
  const fields = document.querySelectorAll<HTMLInputElement>(
    "textarea:not([data-composer]), input:not([type=checkbox], [type=radio], [type=range], [type=search])",
  );
  return !!document.querySelector("dialog[open]") || [...fields].some(({ value }) => value !== "");
}

/** Loads the new page once a server of another version has taken over. */
export function followUpgrades() {
  const stop = useApp.subscribe(({ version }, before) => {
    if (!before.version || version === before.version) return;
    stop();
    const looking = setInterval(() => {
      const held = holdsInput();
      useOutdated.setState(held);
      if (held || hasUnansweredCalls()) return;
      clearInterval(looking);
      location.reload();
    }, lookEveryMs);
  });
}
