import { create } from "zustand";
import { problemOf } from "../api/problem";

export interface Toast {
  message: string;
  detail?: string;
  failed?: boolean;
  action?: { label: string; run: () => void };
  /** A toast replaces an earlier one with the same key, which is its message unless given. */
  key?: string;
}

const mostShown = 4;
export const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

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
