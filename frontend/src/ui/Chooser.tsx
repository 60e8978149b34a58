import type { LucideIcon } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useId } from "react";
import { isComposing, stepIndex } from "./keys";
import "./chooser.css";

export interface Choice {
  key: string;
  icon: LucideIcon;
  label: string;
  /** Shown in place of the label. */
  content?: ReactNode;
  note?: ReactNode;
  choose: () => void;
}

interface ChooserProps {
  label: string;
  placeholder?: string;
  icon: LucideIcon;
  text: string;
  onText: (text: string) => void;
  choices: Choice[];
  /** The index of the highlighted choice, or -1. */
  active: number;
  onActive: (index: number) => void;
  onEnter: (event: KeyboardEvent) => void;
  /** Shown under the choices: that there are none, or why. */
  children?: ReactNode;
}

/** A text field over a list that the arrow keys move through, while the focus stays in the field. */
export function Chooser(props: ChooserProps) {
  const { label, placeholder, icon: Icon, text, onText, choices, active, onActive, onEnter, children } = props;
  const id = useId();
  const activeId = choices[active] && `${id}-${active}`;
  useEffect(() => {
    if (activeId) document.getElementById(activeId)?.scrollIntoView({ block: "nearest" });
  }, [activeId]);

  function onKeyDown(event: KeyboardEvent) {
    const next = stepIndex(event.key, active, choices.length);
    if (isComposing(event) || (next === undefined && event.key !== "Enter")) return;
    event.preventDefault();
    if (next === undefined) onEnter(event);
    else onActive(next);
  }

  return (
    <div className="chooser">
      <div className="chooser-field hstack">
        <Icon className="dim" />
        <input
          className="grow"
          role="combobox"
          aria-label={label}
          aria-expanded={choices.length > 0}
          aria-controls={id}
          aria-activedescendant={activeId}
          placeholder={placeholder}
          autoComplete="off"
          autoCapitalize="off"
          spellCheck={false}
          data-autofocus
          value={text}
          onChange={(event) => onText(event.target.value)}
          onKeyDown={onKeyDown}
        />
      </div>
      <div id={id} className="chooser-list" role="listbox" aria-label={label} hidden={choices.length === 0}>
        {choices.map(({ key, icon: ChoiceIcon, label, content, note, choose }, index) => (
          <button
            key={key}
            type="button"
            id={`${id}-${index}`}
            className="menu-item"
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onMouseDown={(event) => event.preventDefault()}
            onClick={choose}
          >
            <ChoiceIcon />
            <span className="grow truncate">{content ?? label}</span>
            {note && <span className="chooser-note dim truncate">{note}</span>}
          </button>
        ))}
      </div>
      {children && <div className="chooser-status dim">{children}</div>}
    </div>
  );
}
