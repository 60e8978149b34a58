import { useEffect, useRef, useState } from "react";
import { call, problemOf } from "../../api/client";
import type { Message } from "../../api/types.gen";
import { NoteForm } from "../../ui/NoteForm";
import { draftOf } from "../composer/draft";

/**
 * Edits a queued message. The edit is saved whenever the editor goes, short of Cancel;
 * if the message has left the queue by then, the text moves to the composer.
 */
export function QueueEditor({ thread, message, onClose }: { thread: string; message: Message; onClose: () => void }) {
  const { id } = message;
  const [text, setText] = useState(message.text);
  const unsaved = useRef<string>(undefined);

  useEffect(
    () => () => {
      const text = unsaved.current;
      if (text === undefined) return;
      call("queue.edit", { thread, message: id, text }).catch((error) => {
        draftOf(thread).prepend({ text });
        draftOf(thread).report({ remedy: "Your edit is in the field below.", ...problemOf(error) });
      });
    },
    [thread, id],
  );

  return (
    <NoteForm
      label="Queued text"
      action="Save"
      value={text}
      disabled={text.trim() === "" && !message.attachments}
      onChange={(text) => {
        unsaved.current = text;
        setText(text);
      }}
      onSubmit={onClose}
      onCancel={() => {
        unsaved.current = undefined;
        onClose();
      }}
    />
  );
}
