import type { Alert, Download } from "./types.gen";

/** Whether the page is in the desktop window, which serves /native. */
export const isDesktop = location.protocol === "wails:" || location.hostname === "wails.localhost";

async function request(path: string, body?: object): Promise<Response> {
  const response = await fetch(`/native/${path}`, body && { method: "POST", body: JSON.stringify(body) });
  if (!response.ok) throw new Error((await response.text()).trim() || response.statusText);
  return response;
}

export const native = {
  /** Null while no server runs. */
  connection: async (): Promise<{ url: string; token: string } | null> => (await request("connection")).json(),
  /** What a start of the program has asked for, once. */
  takeLaunch: async (): Promise<{ route: string; note: string }> => (await request("launch", {})).json(),
  saveSize: () => request("size", {}),
  startServer: () => request("start", {}),
  /** The path is empty if the user cancels. */
  pickFolder: async (): Promise<{ path: string }> => (await request("pick-folder", {})).json(),
  copiedFiles: async (): Promise<string[]> => (await request("copied-files")).json(),
  readFile: async (path: string) =>
    new File([await (await request("file", { path })).blob()], path.slice(path.lastIndexOf("/") + 1)),
  /** Returns once the file is written, or the user has cancelled. */
  save: (file: Download) => request("save", file),
  notify: (alert: Alert) => request("notify", alert),
  badge: (count: number) => request("badge", { count }),
  open: (url: string) => request("open", { url }),
};

/** Keeps a link or file that is dropped outside a field from replacing the app in its window, which has no Back. */
export function stayOnDrop() {
  function hold(event: DragEvent) {
    if (!(event.target instanceof Element && event.target.matches("input, textarea"))) event.preventDefault();
  }
  addEventListener("dragover", hold);
  addEventListener("drop", hold);
}
