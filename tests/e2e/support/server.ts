import { randomUUID } from "node:crypto";
import { on, once } from "node:events";
import WebSocket from "ws";
import type { Frame, Protocol } from "../../../frontend/src/api/types.gen";
import { type Program, reinsBinary, startProgram } from "./program";
import type { Stage } from "./stage";

type Methods = Protocol["methods"];

/** `reins serve` on a stage. It keeps its port from one start to the next. */
export class Server {
  /** The address that the server printed, with the token. */
  url = "";
  /** What it has written to stderr. */
  log = "";
  private program: Program | undefined;

  constructor(private stage: Stage) {}

  get origin(): string {
    return new URL(this.url).origin;
  }

  get token(): string {
    return new URLSearchParams(new URL(this.url).hash.slice(1)).get("token") ?? "";
  }

  get pid(): number {
    return this.program?.child.pid ?? 0;
  }

  async start() {
    const address = this.url ? new URL(this.url).host : "127.0.0.1:0";
    this.program = await startProgram(reinsBinary, ["serve", "--listen", address], this.stage.env);
    this.program.child.stderr?.on("data", (chunk) => {
      this.log += chunk;
    });
    this.url = /http:\S+/.exec(this.program.firstLine)?.[0] ?? "";
  }

  async stop(signal: NodeJS.Signals = "SIGTERM") {
    this.program?.child.kill(signal);
    await this.program?.exited;
  }

  kill() {
    return this.stop("SIGKILL");
  }

  async restart() {
    await this.stop();
    await this.start();
  }

  /** Makes a call as another client would, to set a scene or to check what was stored. */
  async call<M extends keyof Methods>(method: M, params: Methods[M]["params"]): Promise<Methods[M]["result"]> {
    const socket = new WebSocket(`${this.origin.replace("http", "ws")}/socket`, ["reins", this.token]);
    await once(socket, "open");
    const id = randomUUID();
    socket.send(JSON.stringify({ id, method, params }));
    for await (const [data] of on(socket, "message", { close: ["close"] })) {
      const frame: Frame = JSON.parse(String(data));
      if (frame.id !== id) continue;
      socket.close();
      if (frame.error) throw new Error(`${method}: ${frame.error.message}`);
      return frame.result as Methods[M]["result"];
    }
    throw new Error(`${method}: the server closed the connection`);
  }
}
