// The Linux window's web view hands a page no pasted or dropped file, so those take these ways round.
import type { ClipboardEvent } from "react";
import { problemOf } from "../../api/client";
import { isDesktop, native } from "../../api/native";
import type { OpenDraft } from "./draft";

declare global {
  interface WindowEventMap {
    /** Holds the paths of what was dropped. */
    "native-drop": CustomEvent<string[]>;
  }
}

/** Whether a paste or a drag holds files that it does not show. The web view blanks their addresses. */
export function hidesFiles(data: DataTransfer): boolean {
  return isDesktop && data.files.length === 0 && data.types.includes("text/uri-list") && !data.getData("text/uri-list");
}

export async function attachPaths(draft: OpenDraft, paths: string[]) {
  for (const path of paths) {
    try {
      draft.attach([await native.readFile(path)]);
    } catch (error) {
      draft.report(problemOf(error));
    }
  }
}

export function attachHiddenPaste(draft: OpenDraft, event: ClipboardEvent) {
  const report = (error: unknown) => draft.report(problemOf(error));
  if (hidesFiles(event.clipboardData)) {
    event.preventDefault();
    native.copiedFiles().then((paths) => attachPaths(draft, paths), report);
  } else if (isDesktop && !event.clipboardData.types.includes("text/plain")) attachCopiedImage(draft).catch(report);
}

/** Leaves an image that comes with text, as office programs put a picture beside it. */
async function attachCopiedImage(draft: OpenDraft) {
  for (const item of await navigator.clipboard.read()) {
    if (!item.types.includes("image/png") || item.types.includes("text/plain")) continue;
    draft.attach([new File([await item.getType("image/png")], "image.png")]);
  }
}
