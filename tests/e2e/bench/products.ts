// Reins and OpenCode behind one interface. Each speaks Chat Completions to the stage's model, and runs commands
// without asking and without a sandbox. Reins keeps its checkpoints. OpenCode's snapshots are off, as on any stage:
// it takes them at every step, which would multiply the cost of its calls for work that Reins does once a turn.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { builtInModels } from "../support/model";
import { Server } from "../support/server";
import type { Stage } from "../support/stage";

export interface Product {
  /** Selects the field for a prompt. */
  composer: string;
  /** Selects what the agent says. */
  reply: string;
  /** Selects something that is there only while a turn runs. */
  working: string;
  readonly pid: number;
  readonly origin: string;
  /** Starts the server, and returns once it says that it listens. */
  start(): Promise<void>;
  /** Returns once the server has looked for its agents and models. */
  warmUp(): Promise<unknown>;
  stop(): Promise<unknown>;
  /** Makes the stage's project known, and gives the link to a new thread in it. */
  addProject(): Promise<string>;
  /** Adds an empty thread, and gives the link to it. */
  addThread(): Promise<string>;
  /** A link as an address for a browser that has never been here. */
  address(link: string): string;
}

export const builtIn = { backend: "native", mode: "full", model: builtInModels.chat } as const;

export class Reins extends Server implements Product {
  composer = "main textarea:enabled";
  reply = ".reply";
  working = "[aria-label=Working]";
  private folder: string;

  constructor(stage: Stage) {
    super(stage);
    this.folder = stage.project;
  }

  warmUp() {
    return this.call("agents.refresh", {});
  }

  private async project() {
    return (await this.call("project.add", { path: this.folder })).id;
  }

  async addProject() {
    return `#project=${await this.project()}`;
  }

  async addThread() {
    return `#thread=${(await this.call("thread.create", { project: await this.project(), settings: builtIn })).id}`;
  }

  address(link: string) {
    return `${this.url}&${link.slice(1)}`;
  }
}

const openCode = resolve(import.meta.dirname, "../../harnesses/node_modules/.bin/opencode");

const slug = (text: string) => Buffer.from(text).toString("base64url");

export class OpenCode implements Product {
  composer = "[data-component=prompt-input][contenteditable=true]";
  reply = "[data-component=markdown]";
  working = "[data-action=prompt-submit][aria-label=Stop]";
  pid = 0;
  origin = "";
  stop = async (): Promise<unknown> => undefined;

  constructor(private stage: Stage) {}

  async start() {
    // All that is off is what would wait for the network. The proxy keeps any other request on loopback.
    const env = {
      ...this.stage.env,
      HTTPS_PROXY: this.stage.model,
      NO_PROXY: "127.0.0.1",
      npm_config_offline: "true",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
    };
    const child = spawn(openCode, ["serve"], { env, cwd: this.stage.project, stdio: ["ignore", "pipe", "inherit"] });
    const exited = once(child, "exit");
    this.pid = child.pid ?? 0;
    this.stop = () => {
      child.kill();
      return exited;
    };
    for await (const line of createInterface(child.stdout)) {
      this.origin = /http:\S+/.exec(line)?.[0] ?? "";
      if (this.origin) return;
    }
    throw new Error("OpenCode ended before it listened.");
  }

  async warmUp() {
    return (await fetch(`${this.origin}/provider`)).json();
  }

  async addProject() {
    return `/${slug(this.stage.project)}/session`;
  }

  async addThread() {
    const response = await fetch(`${this.origin}/session`, { method: "POST" });
    return `/server/${slug(this.origin)}/session/${(await response.json()).id}`;
  }

  address(link: string) {
    return this.origin + link;
  }
}
