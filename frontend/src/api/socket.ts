import { createStore } from "zustand";
import { type Endpoint, fetchFrom, findEndpoint, isDevice } from "./endpoint";
import { isDesktop } from "./native";
import { ProblemError, problemOf } from "./problem";
import type { Call, Frame, Problem } from "./types.gen";

export interface Connection {
  /** "refused" means that the server is there and does not accept the token. */
  status: "connecting" | "online" | "offline" | "refused";
  /** Why the window could not look for the server. */
  cause?: string;
  /** Why the server refuses. */
  refusal?: Problem;
}

interface Pending {
  call: Call;
  resolve: (result: unknown) => void;
  reject: (error: ProblemError) => void;
}

interface Listener {
  /** Runs on each new connection, before the unanswered calls are sent again. */
  opened: () => void;
  pushed: (frame: Frame) => void;
}

const firstRetryMs = 100;
const slowestRetryMs = 3000;
const wakeWithinMs = 3000;

/** The one WebSocket. It reconnects by itself, and a call outlives the connection that it was made on. */
export class Socket {
  readonly connection = createStore<Connection>(() => ({ status: "connecting" }));
  endpoint: Endpoint = { url: "", token: "" };

  private open: WebSocket | undefined;
  /** The latest socket, open or not. */
  private dialed: WebSocket | undefined;
  private silence: ReturnType<typeof setTimeout> | undefined;
  private dialing = false;
  /** The text of the last item that came, which the server does not send again. */
  private lastText: string | undefined;
  private retryMs = firstRetryMs;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private pending = new Map<string, Pending>();
  /** Calls that mean something only on the connection that carried them. */
  private transient = new Map<string, Pending>();

  constructor(private listener: Listener) {}

  /** Connects now, unless that is done or under way. */
  async connect() {
    if (this.open || this.dialing) return;
    clearTimeout(this.timer);
    this.dialing = true;
    try {
      const found = await findEndpoint();
      if (!found) return this.retry({ status: "offline" });
      this.endpoint = found;
    } catch (error) {
      // A browser's own words for a failed request, such as "Failed to fetch", help nobody.
      return this.retry({ status: "offline", cause: isDesktop ? problemOf(error).message : undefined });
    }
    try {
      this.dial();
    } catch {
      // The token is missing, or is not even the shape of one.
      if (isDevice) void this.closed();
      else this.retry({ status: "refused" });
    }
  }

  /** After a sleep or a change of network a socket can look open and be dead. One that stays silent is replaced. */
  wake(ping: Call) {
    const socket = this.dialed;
    if (!socket) return void this.connect();
    if (isDesktop) return;
    clearTimeout(this.silence);
    this.callOnThisConnection(ping).catch(() => {});
    this.silence = setTimeout(() => {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
      void this.closed();
    }, wakeWithinMs);
  }

  /** Settles with the server's reply, however many connections that takes. */
  call(call: Call): Promise<unknown> {
    return this.send(call, this.pending);
  }

  get hasUnansweredCalls(): boolean {
    return this.pending.size > 0;
  }

  /** Is dropped, and never settles, if there is no connection or it ends first. */
  callOnThisConnection(call: Call): Promise<unknown> {
    return this.send(call, this.open ? this.transient : new Map());
  }

  private send(call: Call, waiting: Map<string, Pending>): Promise<unknown> {
    this.open?.send(JSON.stringify(call));
    return new Promise((resolve, reject) => waiting.set(call.id, { call, resolve, reject }));
  }

  private dial() {
    const { url, token } = this.endpoint;
    const socket = new WebSocket(new URL("/socket", url.replace(/^http/, "ws")), ["reins", token]);
    this.dialed = socket;
    socket.onopen = () => {
      clearTimeout(this.silence);
      const unanswered = [...this.pending.values()];
      this.open = socket;
      this.dialing = false;
      this.listener.opened();
      for (const { call } of unanswered) socket.send(JSON.stringify(call));
      this.connection.setState({ status: "online" }, true);
    };
    socket.onmessage = (event: MessageEvent<string>) => this.receive(JSON.parse(event.data));
    socket.onclose = () => void this.closed();
  }

  private receive(frame: Frame) {
    this.retryMs = firstRetryMs;
    clearTimeout(this.silence);
    const item = frame.change?.item;
    if (item && frame.sameText) item.text = this.lastText;
    if (item) this.lastText = item.text;
    if (!frame.id) return this.listener.pushed(frame);
    const waiting = this.pending.has(frame.id) ? this.pending : this.transient;
    const pending = waiting.get(frame.id);
    waiting.delete(frame.id);
    if (frame.error) pending?.reject(new ProblemError(frame.error));
    else pending?.resolve(frame.result);
  }

  private async closed() {
    const wasOpen = this.open !== undefined;
    this.open = this.dialed = undefined;
    clearTimeout(this.silence);
    this.transient.clear();
    if (wasOpen) return this.retry({ status: "connecting" });
    // A browser does not say why a handshake failed.
    const check = await fetchFrom(this.endpoint, "/check", { signal: AbortSignal.timeout(wakeWithinMs) }).catch(
      () => undefined,
    );
    if (check?.status !== 401) return this.retry({ status: "offline" });
    this.retry({ status: "refused", refusal: await check.json().catch(() => undefined) });
  }

  private retry(connection: Connection) {
    this.dialing = false;
    this.connection.setState(connection, true);
    // Only a new pairing helps a device that is refused.
    if (isDevice && connection.refusal) return;
    this.timer = setTimeout(() => void this.connect(), this.retryMs);
    this.retryMs = Math.min(this.retryMs * 2, slowestRetryMs);
  }
}
