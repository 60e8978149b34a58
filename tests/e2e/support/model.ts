/** One reply of the scripted model. tests/model/script.go says what each field does. */
export interface Step {
  think?: string;
  say?: string;
  chunk?: number;
  paceMs?: number;
  clock?: string;
  shell?: string;
  background?: boolean;
  read?: string;
  write?: { path: string; content: string };
  edit?: { path: string; old: string; new: string };
  checklist?: { text: string; status: "pending" | "active" | "done" }[];
  question?: { header?: string; text: string; options: string[] };
  plan?: string;
  subagent?: { description: string; marker?: string; steps: Step[] };
  tool?: { name: string; input?: unknown; raw?: string };
  webSearch?: { query: string; pause?: boolean };
  calls?: Step[];
  gate?: string;
  fail?: { status: number; message?: string; type?: string; code?: string; times?: number; retryAfter?: number };
  cut?: number;
  truncated?: boolean;
  usage?: { input: number; cacheRead?: number; output: number };
  limit?: { usedPercent: number; resetsAt: number };
}

/** What a harness sent to the model. */
export interface ModelRequest {
  purpose: "turn" | "title" | "summary" | "review" | "dream" | "probe";
  marker?: string;
  reply: number;
  model: string;
  effort?: string;
  key: string;
  session?: string;
  tools?: string[];
  entries: { role: "system" | "user" | "assistant" | "thinking" | "call" | "result" | "image"; text: string }[];
  refused?: string;
  declined?: string;
  bytes: number;
}

/** The built-in agent's model on each API, as tests/stage sets them up. */
export const builtInModels = {
  messages: "anthropic/claude-sonnet-4-6",
  responses: "openai/gpt-5.5",
  chat: "local/scripted",
  text: "local/scripted-no-tools",
};

export interface Gate {
  /** For a step's `gate`, which holds the whole reply. */
  name: string;
  /** For a step's `say` or `think`, which it holds at that point. */
  here: string;
  reached: () => Promise<unknown>;
  release: () => Promise<unknown>;
}

/** Drives the scripted model through its control API. */
export class Model {
  private gates = 0;

  constructor(private control: string) {}

  /** Plays the steps for any prompt that holds the marker, and returns the marker. The prompt itself will do as one. */
  async script(marker: string, steps: Step[], title?: string, reviews?: Record<string, Step>): Promise<string> {
    await this.ask("scripts", { marker, steps, title, reviews });
    return marker;
  }

  /** As `script`, with a context window in tokens that the model holds requests to. */
  async scriptWithin(window: number, marker: string, steps: Step[]): Promise<string> {
    await this.ask("scripts", { marker, steps, window });
    return marker;
  }

  refusals(): Promise<string[]> {
    return this.ask("refusals");
  }

  /** Counts the answered requests by purpose, and those that were declined. */
  tally(): Promise<Partial<Record<ModelRequest["purpose"] | "declined", number>>> {
    return this.ask("tally");
  }

  /** When each delta of the steps with that `clock` was written, in Unix milliseconds. */
  clock(name: string): Promise<number[]> {
    return this.ask(`clocks/${name}`);
  }

  gate(): Gate {
    const name = `gate${++this.gates}`;
    return {
      name,
      here: `{{gate:${name}}}`,
      reached: () => this.ask(`gates/${name}`),
      release: () => this.ask(`gates/${name}/release`, {}),
    };
  }

  /** The requests that played a script; all of them without a marker. With `last`, only that many of the newest. */
  async requests(marker = "", last = 0): Promise<ModelRequest[]> {
    return (
      (await this.ask<ModelRequest[] | null>(`requests?${new URLSearchParams({ marker, last: String(last) })}`)) ?? []
    );
  }

  /** The text of the conversation as the model last saw it in a turn of that script. */
  async lastSeen(marker: string): Promise<string> {
    const last = (await this.requests(marker)).findLast(({ purpose }) => purpose === "turn");
    return last?.entries.map(({ text }) => text).join("\n") ?? "";
  }

  private async ask<T>(path: string, body?: object): Promise<T> {
    const response = await fetch(`${this.control}/${path}`, body && { method: "POST", body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`the model refused ${path}: ${await response.text()}`);
    return response.json();
  }
}
