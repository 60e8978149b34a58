import { useStore } from "zustand";
import { fetchFrom } from "./endpoint";
import { isDesktop, native } from "./native";
import { ProblemError, problemOf } from "./problem";
import { type Connection, Socket } from "./socket";
import type { AppChange, Attachment, Change, ImportedThread, Problem, Protocol } from "./types.gen";

export { ProblemError, problemOf };

export type Method = keyof Protocol["methods"];
export type Params<M extends Method> = Protocol["methods"][M]["params"];
export type Result<M extends Method> = Protocol["methods"][M]["result"];

interface Subscription {
  onChange: (change: Change) => void;
  onError: (problem: Problem) => void;
}

const threads = new Map<string, Subscription>();
let onAppChange: ((change: AppChange) => void) | undefined;

const socket = new Socket({
  opened() {
    void tell("app.subscribe", {});
    for (const [id, subscription] of threads) subscribe(id, subscription);
  },
  pushed({ app, to, change }) {
    if (app) onAppChange?.(app);
    else if (to && change) threads.get(to)?.onChange(change);
  },
});

export const connection = socket.connection;

export function useConnection(): Connection {
  return useStore(connection);
}

export function useOnline(): boolean {
  return useStore(connection, ({ status }) => status === "online");
}

/** Settles once the page's own files can be fetched. Await it before an `import()`: a browser never repeats one that failed. */
export function whenServed(): Promise<void> {
  return new Promise((resolve) => {
    const stop = connection.subscribe(look);
    function look({ status }: Connection) {
      // The window serves its page itself.
      if (!isDesktop && status !== "online" && status !== "refused") return;
      stop();
      resolve();
    }
    look(connection.getState());
  });
}

/** Opens the socket for the life of the page. */
export function start(onChange: (change: AppChange) => void) {
  onAppChange = onChange;
  const wake = () => document.hidden || socket.wake({ id: newId(), method: "app.ping", params: {} });
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  reconnect();
}

export function hasUnansweredCalls(): boolean {
  return socket.hasUnansweredCalls;
}

/** Skips the wait before the next attempt. */
export function reconnect() {
  void socket.connect();
}

/** Unlike crypto.randomUUID, this works on a plain HTTP address other than loopback. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("");
}

/** Calls the server and rejects with a ProblemError. While the server is away the call waits, and keeps its id. */
export function call<M extends Method>(method: M, params: Params<M>, id = newId()): Promise<Result<M>> {
  return socket.call({ id, method, params }) as Promise<Result<M>>;
}

/** Makes a call that concerns this connection alone, so is never repeated. */
export function tell<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
  return socket.callOnThisConnection({ id: newId(), method, params }) as Promise<Result<M>>;
}

/** Sends a snapshot and then changes, and a new snapshot after each reconnect. A thread has one subscriber. */
export function subscribeThread(
  id: string,
  onChange: Subscription["onChange"],
  onError: Subscription["onError"],
): () => void {
  const subscription = { onChange, onError };
  threads.set(id, subscription);
  subscribe(id, subscription);
  return () => {
    if (threads.get(id) !== subscription) return;
    threads.delete(id);
    void tell("thread.unsubscribe", { thread: id });
  };
}

function subscribe(thread: string, { onError }: Subscription) {
  tell("thread.subscribe", { thread }).catch((error) => onError(problemOf(error)));
}

async function request(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetchFrom(socket.endpoint, path, init);
  if (!response.ok) throw new ProblemError(await response.json());
  return response;
}

export async function uploadAttachment(file: File): Promise<Attachment> {
  const query = new URLSearchParams({ name: file.name });
  return (await request(`/attachments?${query}`, { method: "POST", body: file })).json();
}

export async function importThread(file: File, options?: { copy: "" }): Promise<ImportedThread> {
  return (await request(`/imports?${new URLSearchParams(options)}`, { method: "POST", body: file })).json();
}

export async function fetchAttachment(id: string): Promise<Blob> {
  return (await request(`/attachments/${encodeURIComponent(id)}`)).blob();
}

/** Opens a web or mail address in the user's browser. Any other kind is ignored. */
export function openExternal(url: string) {
  if (!/^(https?|mailto):/i.test(url)) return;
  if (isDesktop) void native.open(url);
  else window.open(url, "_blank", "noopener,noreferrer");
}
