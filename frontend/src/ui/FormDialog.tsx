import type { ReactNode } from "react";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { ProblemView } from "./ProblemView";
import { useAction } from "./useAction";

interface FormDialogProps {
  title: string;
  size?: "wide";
  submitLabel: string;
  /** Marks an action that cannot be undone. The focus then starts on Cancel. */
  danger?: boolean;
  /** Is given the fields by name. The dialog closes on success, and shows a failure with the fields kept. */
  onSubmit: (field: (name: string) => string) => Promise<unknown>;
  /** Holds the submit button back. */
  disabled?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** Reads a form's fields by name, as they are now. */
export function fieldsOf(form: HTMLFormElement): (name: string) => string {
  const fields = new FormData(form);
  return (name) => String(fields.get(name) ?? "").trim();
}

export function FormDialog({
  title,
  size,
  submitLabel,
  danger,
  disabled,
  onSubmit,
  onClose,
  children,
}: FormDialogProps) {
  const { busy, problem, run } = useAction();
  return (
    <Dialog title={title} size={size} onClose={onClose}>
      <form
        className="vstack"
        onSubmit={(event) => {
          event.preventDefault();
          const field = fieldsOf(event.currentTarget);
          void run(() => onSubmit(field).then(onClose));
        }}
      >
        {children}
        <div className="dialog-foot vstack">
          {problem && <ProblemView problem={problem} />}
          <div className="dialog-actions">
            <Button onClick={onClose} data-autofocus={danger}>
              Cancel
            </Button>
            <Button type="submit" variant={danger ? "danger" : "primary"} disabled={busy || disabled}>
              {submitLabel}
            </Button>
          </div>
        </div>
      </form>
    </Dialog>
  );
}
