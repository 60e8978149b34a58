/** A window has one composer. */
export const fieldId = "composer-field";

export function focusComposer() {
  document.getElementById(fieldId)?.focus();
}

/** Whether a key was pressed at the thread, and not in the sidebar, a dialog, a menu or a field of its own. */
export function isAtThread({ target, defaultPrevented, isComposing }: KeyboardEvent): boolean {
  if (defaultPrevented || isComposing || !(target instanceof Element)) return false;
  if (document.querySelector("dialog[open], :popover-open")) return false;
  return target.id === fieldId || target.matches("body, main, main :not(input, textarea, select)");
}

/**
 * A ref for an element that may go away while it holds the focus, which then returns to the composer.
 * The rest of a secret that is being typed must not land there.
 */
export function returnsFocus(element: HTMLElement | null) {
  return () => {
    if (element?.querySelector(":focus:not([type=password])")) focusComposer();
  };
}
