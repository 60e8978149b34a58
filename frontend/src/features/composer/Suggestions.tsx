// biome-ignore-all lint/a11y/useKeyWithClickEvents: the focus and the keys stay with the field
// biome-ignore-all lint/a11y/useFocusableInteractive: as above
import type { Completion } from "./useCompletion";

const reveal = (option: HTMLElement | null) => option?.scrollIntoView({ block: "nearest" });

/** The list above the field. Option n has the id `${id}-n`. */
export function Suggestions({ id, completion }: { id: string; completion: Completion }) {
  const { label, suggestions, note, index, highlight, accept } = completion;
  if (suggestions.length === 0) {
    return (
      <div className="suggestions floating" role="status">
        <p className="suggestions-note dim">{note}</p>
      </div>
    );
  }
  return (
    <div
      id={id}
      className="suggestions floating"
      role="listbox"
      aria-label={label}
      tabIndex={0}
      onMouseDown={(event) => event.preventDefault()}
    >
      {suggestions.map((suggestion, n) => (
        <div
          key={suggestion.text}
          id={`${id}-${n}`}
          ref={n === index ? reveal : undefined}
          className="menu-item"
          role="option"
          aria-selected={n === index}
          onPointerMove={() => highlight(n)}
          onClick={() => accept(suggestion)}
        >
          <span className="suggestion-label truncate">
            {suggestion.label} <span className="dim">{suggestion.hint}</span>
          </span>
          <span className="grow truncate dim">{suggestion.detail}</span>
        </div>
      ))}
    </div>
  );
}
