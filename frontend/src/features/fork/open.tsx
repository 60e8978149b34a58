import { Suspense } from "react";
import { create } from "zustand";
import type { Attachment, Item } from "../../api/types.gen";
import { showDialog } from "../../ui/dialogs";
import { lazy } from "../../ui/lazy";
import { keep, kept } from "../composer/kept";

const ForkDialog = lazy(() => import("./ForkDialog"));

/** Asks who is to go on from a turn in a new thread, and where. */
export function openFork(thread: string, turn: number) {
  showDialog((close) => (
    <Suspense>
      <ForkDialog id={thread} turn={turn} onClose={close} />
    </Suspense>
  ));
}

export interface Edit {
  text: string;
  attachments: Attachment[];
  /** An editor that is closed keeps what was typed in it. */
  open: boolean;
}

/** The user's messages that are being edited, by `editKey`. They outlive their rows, and a reload. */
export const useEdits = create<Record<string, Edit | undefined>>(() => kept("edits") ?? {});
useEdits.subscribe((edits) => keep("edits", edits));

export const editKey = (thread: string, { seq }: Item) => `${thread}.${seq}`;

export function startEdit(thread: string, item: Item) {
  const key = editKey(thread, item);
  const edit = useEdits.getState()[key] ?? { text: item.text ?? "", attachments: item.attachments ?? [] };
  useEdits.setState({ [key]: { ...edit, open: true } });
}
