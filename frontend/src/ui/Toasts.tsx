import { X } from "lucide-react";
import { useEffect, useState } from "react";
import { Button, IconButton } from "./Button";
import { CodeText } from "./ProblemView";
import { dismissToast, type Toast, useToasts } from "./toast";
import "./overlay.css";

const lifetimeMs = 8000;

/** On a phone they lie at the top, or `low` where that would cover controls. */
export function Toasts({ low }: { low: boolean }) {
  const { toasts } = useToasts();
  return (
    <section className="toasts" data-low={low || undefined} aria-label="Notifications" aria-live="polite">
      {toasts.map((shown) => (
        <ToastView key={shown.key} shown={shown} />
      ))}
    </section>
  );
}

function ToastView({ shown }: { shown: Toast }) {
  const { message, detail, failed, action, key } = shown;
  const [held, setHeld] = useState(false);
  useEffect(() => {
    if (held) return;
    const timer = setTimeout(() => dismissToast(shown.key), lifetimeMs);
    return () => clearTimeout(timer);
  }, [held, shown]);
  const [hold, release] = [() => setHeld(true), () => setHeld(false)];
  const act = () => {
    dismissToast(key);
    action?.run();
  };

  return (
    <div
      className="toast floating hstack"
      role="status"
      onPointerEnter={hold}
      onPointerLeave={release}
      onFocus={hold}
      onBlur={release}
    >
      <div className="grow">
        <p className={failed ? "bad" : undefined}>
          <CodeText text={message} />
        </p>
        <p className="dim small">{detail && <CodeText text={detail} />}</p>
      </div>
      {action && (
        <Button size="small" onClick={act}>
          {action.label}
        </Button>
      )}
      <IconButton icon={X} label="Dismiss" size="small" onClick={() => dismissToast(key)} />
    </div>
  );
}
