import { type ComponentProps, useId } from "react";

export function TextField({ label, hint, ...input }: ComponentProps<"input"> & { label: string; hint?: string }) {
  const id = useId();
  return (
    <div className="labelled">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        className="field"
        autoComplete="off"
        spellCheck={false}
        aria-describedby={hint && `${id}-hint`}
        {...input}
      />
      {hint && (
        <p id={`${id}-hint`} className="dim small">
          {hint}
        </p>
      )}
    </div>
  );
}

export function LinesField({ label, ...area }: ComponentProps<"textarea"> & { label: string }) {
  const id = useId();
  return (
    <div className="labelled">
      <label htmlFor={id}>{label}</label>
      <textarea id={id} className="field mono field-lines" spellCheck={false} {...area} />
    </div>
  );
}
