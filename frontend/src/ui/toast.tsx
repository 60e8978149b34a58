import { X } from "lucide-react";
import { useEffect, useState } from "react";
import { create } from "zustand";
import { problemOf } from "../api/problem";
import { Button, IconButton } from "./Button";
import { CodeText } from "./ProblemView";
import "./overlay.css";

interface Toast {
  message: string;
  detail?: string;
  failed?: boolean;
  action?: { label: string; run: () => void };
  /** A toast replaces an earlier one with the same key, which is its message unless given. */
  key?: string;
}

const lifetimeMs = 8000;
const mostShown = 4;
const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

export function toast(message: string, options?: Omit<Toast, "message">) {
  const added = { message, key: message, ...options };
  dismissToast(added.key);
  useToasts.setState(({ toasts }) => ({ toasts: [...toasts, added].slice(-mostShown) }));
}

/** Reports what a failed action threw: `call(...).catch(toastError)`. */
export function toastError(error: unknown) {
  const { message, remedy } = problemOf(error);
  toast(message, { detail: remedy, failed: true });
}

export function dismissToast(key: string | undefined) {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((shown) => shown.key !== key) }));
}

export function Toasts() {
  const { toasts } = useToasts();
  return (
    <section className="toasts" aria-label="Notifications" aria-live="polite">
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
