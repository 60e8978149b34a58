import { Fragment, type ReactNode } from "react";
import { create } from "zustand";

const useDialog = create<{ key: number; dialog?: ReactNode }>(() => ({ key: 0 }));

/** Shows a dialog that outlives whatever opened it, such as a row that moves. It replaces the one before. */
export function showDialog(render: (close: () => void) => ReactNode) {
  const key = useDialog.getState().key + 1;
  useDialog.setState({ key, dialog: render(() => useDialog.getState().key === key && closeDialog()) });
}

export function closeDialog() {
  useDialog.setState({ dialog: undefined });
}

export function DialogHost() {
  const { key, dialog } = useDialog();
  return <Fragment key={key}>{dialog}</Fragment>;
}
