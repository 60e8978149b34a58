import { type ClipboardEvent, type KeyboardEvent, useEffect, useId, useRef, useState } from "react";
import { useStore } from "zustand";
import { GrowingField } from "../../ui/GrowingField";
import { hasMod, isComposing, isKey, isTouch } from "../../ui/keys";
import { keys } from "../palette/keys";
import { triggerAt } from "./completion";
import { isEmpty, type OpenDraft } from "./draft";
import { isAside } from "./focus";
import { shellCommand } from "./outbox";
import { Suggestions } from "./Suggestions";
import { useCompletion } from "./useCompletion";
import { useHistory } from "./useHistory";
import { useWayBack } from "./useWayBack";
import { attachHiddenPaste } from "./windowFiles";

interface Props {
  draft: OpenDraft;
  project: string;
  agent: string;
  placeholder: string;
  onStepMode: () => void;
  onSend: (steer: boolean) => void;
}

/** A longer text becomes an attachment, as a browser lays out all of a field again at each key. */
const longestPaste = 100_000;

/** The text and its keys. */
export function MessageField({ draft, project, agent, placeholder, onStepMode, onSend }: Props) {
  const id = useId();
  const field = useRef<HTMLTextAreaElement>(null);
  const text = useStore(draft.store, (state) => state.text);
  const [caret, setCaret] = useState<number>();
  const history = useHistory(project, text, (prompt) => replace(prompt, 0, Infinity));
  const trigger = caret === undefined || history.recalling ? undefined : triggerAt(text, Math.min(caret, text.length));
  const thread = draft.owner === project ? undefined : draft.owner;
  const completion = useCompletion({ project, thread, agent, trigger, replace });
  const leaving = useWayBack(field);

  useEffect(() => {
    if (document.activeElement?.matches("input, textarea") || isTouch() || isAside(field.current)) return;
    field.current?.focus();
    field.current?.setSelectionRange(field.current.value.length, field.current.value.length);
  }, []);

  function read({ value, selectionStart, selectionEnd }: HTMLTextAreaElement) {
    if (value !== draft.content.text) draft.edit({ text: value });
    setCaret(selectionStart === selectionEnd ? selectionEnd : undefined);
  }

  function replace(added: string, start: number, end: number) {
    if (!field.current) return;
    field.current.setRangeText(added, start, Math.min(end, field.current.value.length), "end");
    read(field.current);
  }

  function handleKey(event: KeyboardEvent): boolean {
    const { key, shiftKey, altKey, repeat } = event;
    if (isKey(event, keys.stepMode) && !leaving.current) onStepMode();
    else if (key !== keys.send || shiftKey || (isTouch() && !hasMod(event) && !altKey)) return false;
    // With nothing to send, the shortcut is an approval card's.
    else if (hasMod(event) && isEmpty(draft.content)) return false;
    else if (!repeat) onSend(isKey(event, keys.steer));
    return true;
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (isComposing(event)) event.stopPropagation();
    else if (completion?.handleKey(event) || history.handleKey(event) || handleKey(event)) event.preventDefault();
  }

  function onPaste(event: ClipboardEvent) {
    const { files, types } = event.clipboardData;
    const pasted = event.clipboardData.getData("text/plain");
    if (pasted.length > longestPaste) {
      event.preventDefault();
      return draft.attach([new File([pasted], "pasted.txt")]);
    }
    if (files.length === 0) return attachHiddenPaste(draft, event);
    // Office programs put a picture of the copied text beside it.
    if (types.includes("text/html") && types.includes("text/plain")) return;
    event.preventDefault();
    draft.attach(files);
  }

  const listed = completion && completion.suggestions.length > 0;
  const shell = shellCommand(text) !== undefined;
  return (
    <>
      {completion && <Suggestions id={id} completion={completion} />}
      <GrowingField
        ref={field}
        data-composer
        className={shell ? "composer-field composer-shell" : "composer-field"}
        aria-label="Message"
        aria-describedby={`${id}-keys`}
        aria-autocomplete="list"
        aria-controls={listed ? id : undefined}
        aria-activedescendant={listed ? `${id}-${completion.index}` : undefined}
        placeholder={placeholder}
        spellCheck={!shell}
        value={text}
        onChange={(event) => read(event.currentTarget)}
        onSelect={({ currentTarget: { selectionStart, selectionEnd } }) =>
          setCaret(selectionStart === selectionEnd ? selectionEnd : undefined)
        }
        onBlur={() => {
          setCaret(undefined);
          void draft.save();
        }}
        onKeyDown={onKeyDown}
        onPaste={onPaste}
      />
      <span id={`${id}-keys`} hidden>
        {isTouch() || "Enter sends."} Shift+Tab changes the mode. To leave the field backwards, press Tab and then
        Shift+Tab twice.
      </span>
    </>
  );
}
