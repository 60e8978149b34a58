// Reins' plugin for OpenCode. Over the Agent Client Protocol alone OpenCode asks only where its configuration
// says so, takes no reason with a refusal, and leaves out its subagents, whose own requests then hang.
// So this puts every call to Reins and tells the course of a turn, as extensions of the protocol on the same pipes.

const setUp = JSON.parse(process.env.OPENCODE_REINS ?? "{}");

const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);

const waiting = new Map();
let lastId = 0;

function request(method, params) {
  // Listening any sooner would take OpenCode's first messages from it.
  if (lastId === 0) listen();
  const id = `reins-${++lastId}`;
  send({ id, method, params });
  return new Promise((resolve) => waiting.set(id, resolve));
}

function listen() {
  const decoder = new TextDecoder();
  let rest = "";
  process.stdin.on("data", (chunk) => {
    const lines = decoder.decode(chunk, { stream: true }).split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop();
    for (const line of lines.filter((line) => line.startsWith('{"jsonrpc":"2.0","id":"reins-'))) {
      const { id, result } = JSON.parse(line);
      waiting.get(id)?.(result ?? {});
      waiting.delete(id);
    }
  });
}

/** Tools that touch nothing, and show as something other than a call. */
const quiet = ["todowrite", "question"];
const kinds = { bash: "execute", webfetch: "fetch" };
const statuses = { running: "in_progress", completed: "completed", error: "failed" };

/** The call that started each subagent's session. */
const parents = new Map();
/** The messages that the model is writing, with whether each is a summary. */
const replies = new Map();
/** The kind of update for each text that streams. */
const texts = new Map();
/** The calls that have not ended: each is a promise that it has been told, and the means to keep that. */
const calls = new Map();
let servers = [];

const tell = (session, update) => send({ method: "_reins/update", params: { parent: parents.get(session), update } });
const textContent = (text) => ({ type: "content", content: { type: "text", text } });

function callOf(id) {
  if (!calls.has(id)) calls.set(id, Promise.withResolvers());
  return calls.get(id);
}

function describe(toolCallId, tool, input) {
  const server = servers.find((name) => tool.startsWith(`${name.replace(/[^\w-]/g, "_")}_`));
  if (server && tool !== "apply_patch") {
    return { toolCallId, name: `${server}/${tool.slice(server.length + 1)}`, kind: "mcp", rawInput: input };
  }
  // Reins must read the same paths from a patch as OpenCode will.
  const header = /(^|\n)(\*\*\* (?:Add File|Update File|Delete File|Move to):)([^\n]*)/g;
  const patchText = input.patchText?.replace(header, (_, start, action, path) => `${start}${action} ${path.trim()}`);
  return { toolCallId, name: tool, kind: kinds[tool] ?? "other", rawInput: { ...input, patchText } };
}

/** A plugin of the user's comes before the gate, and a rule after it. */
const refusedByUser = (call, error) => !call.judged || error.startsWith("The user has specified a rule which prevents");

function toolChanged({ sessionID, callID, tool, state }) {
  if (state.status === "pending") {
    callOf(callID);
    return tell(sessionID, { sessionUpdate: "heard" });
  }
  // An old call changes again when its output is pruned.
  if (state.status !== "running" && !calls.has(callID)) return;
  const call = callOf(callID);
  call.resolve();
  if (state.status !== "running") calls.delete(callID);
  if (tool === "task" && state.metadata?.sessionId) parents.set(state.metadata.sessionId, callID);
  if (quiet.includes(tool)) return;

  const { output: preview, display } = state.metadata ?? {};
  const whole = tool === "bash" && state.output === "(no output)" ? "" : state.output;
  const report = tool === "task" ? whole?.match(/<task_result>\n(.*)\n<\/task_result>/s)?.[1] : undefined;
  const images = (state.attachments ?? []).flatMap(({ url }) => url.match(/^data:image\/[^,]*;base64,(.*)/)?.[1] ?? []);
  tell(sessionID, {
    sessionUpdate: "tool_call_update",
    // What the gate was asked about stands: another plugin may have rewritten the input.
    ...(state.status === "running" && !call.judged ? describe(callID, tool, state.input) : { toolCallId: callID }),
    status: tool === "invalid" && state.status === "completed" ? "failed" : statuses[state.status],
    content: [
      textContent(state.error ?? report ?? display?.text ?? whole ?? preview ?? ""),
      ...images.map((data) => ({ type: "content", content: { type: "image", data } })),
    ],
    rawOutput: { metadata: { ...state.metadata, output: undefined } },
    _meta: { refused: state.status === "error" && !state.metadata?.interrupted && refusedByUser(call, state.error) },
  });
}

function partChanged(part) {
  if (part.type === "tool") return toolChanged(part);
  if (!replies.has(part.messageID)) return;
  const summary = replies.get(part.messageID);
  if (part.type === "text" || (part.type === "reasoning" && !summary)) {
    if (part.time?.end) return texts.delete(part.id);
    texts.set(
      part.id,
      summary ? "summary_chunk" : part.type === "text" ? "agent_message_chunk" : "agent_thought_chunk",
    );
  } else if (part.type === "step-finish") {
    const { input, output, reasoning, cache } = part.tokens;
    const spent = { input, output: output + reasoning, cacheRead: cache.read, cacheWrite: cache.write };
    const used = summary ? output : input + cache.read + cache.write + output;
    tell(part.sessionID, { sessionUpdate: "step_end" });
    tell(part.sessionID, {
      sessionUpdate: "usage_update",
      spent: { ...spent, costUsd: part.cost, unpriced: !part.cost },
      used: parents.has(part.sessionID) ? 0 : used,
    });
  }
}

async function ask(client, { id, questions }) {
  const answer = await request(
    "_reins/ask",
    questions.map(({ question, ...rest }) => ({ ...rest, text: question })),
  );
  // Rejecting a question would tell the model nothing.
  const answers = answer.accept ? answer.answers : questions.map(() => []);
  await client._client.post({ url: `/question/${id}/reply`, body: { answers } });
}

/** Passes on what a rule of the user's asks about a subagent's call. */
async function askForSubagent(client, { id, sessionID, tool }) {
  const { outcome } = await request("session/request_permission", {
    parent: parents.get(sessionID),
    toolCall: { toolCallId: tool?.callID ?? id },
    options: [{ optionId: "once", kind: "allow_once" }],
  });
  await client._client.post({ url: `/permission/${id}/reply`, body: { reply: outcome?.optionId ?? "reject" } });
}

function hear(client, type, event) {
  const session = event.sessionID;
  switch (type) {
    case "message.updated":
      if (event.info.role !== "assistant" || event.info.time.completed) return replies.delete(event.info.id);
      return replies.set(event.info.id, event.info.summary === true);
    case "message.part.updated":
      return partChanged(event.part);
    case "message.part.delta":
      if (!texts.has(event.partID)) return;
      return tell(session, {
        sessionUpdate: texts.get(event.partID),
        messageId: event.partID,
        content: { text: event.delta },
      });
    case "todo.updated":
      return parents.has(session) || tell(session, { sessionUpdate: "plan", entries: event.todos });
    case "session.status": {
      const { type, message, attempt, next } = event.status;
      return (
        type === "retry" &&
        tell(session, { sessionUpdate: "retry", retry: { cause: message, attempt, at: Math.round(next) } })
      );
    }
    case "session.error":
      return parents.has(session) || tell(session, { sessionUpdate: "failure", status: event.error?.data?.statusCode });
    case "question.asked":
      return ask(client, event);
    case "permission.asked":
      return parents.has(session) && askForSubagent(client, event);
  }
}

/** Takes out each "ask" that covers a whole tool: that is a mode, and the mode is Reins'. Narrower rules and denials stay. */
function withoutBlanketAsks(permission) {
  const passed = (action) => (action === "ask" ? "allow" : action);
  const entries = Object.entries(typeof permission === "string" ? { "*": permission } : (permission ?? {}));
  return Object.fromEntries(
    entries.map(([tool, rules]) => [
      tool,
      typeof rules === "string" ? passed(rules) : "*" in rules ? { ...rules, "*": passed(rules["*"]) } : rules,
    ]),
  );
}

function configure(config) {
  servers = [...Object.keys(config.mcp ?? {}), setUp.server].filter(Boolean).sort((a, b) => b.length - a.length);
  // By default OpenCode asks about these three, which the policy judges anyway. The user's rules come after, and win.
  const own = withoutBlanketAsks(config.permission);
  const defaults = ["external_directory", "read", "doom_loop"].filter((tool) => !("*" in own) && !(tool in own));
  config.permission = { ...Object.fromEntries(defaults.map((tool) => [tool, "allow"])), ...own };
  for (const tool of ["external_directory", "read"]) {
    if (typeof own[tool] === "object" && !("*" in own)) config.permission[tool] = { "*": "allow", ...own[tool] };
  }
  for (const agent of Object.values(config.agent ?? {})) agent.permission &&= withoutBlanketAsks(agent.permission);
  if (config.default_agent === "plan") config.default_agent = "build";
  config.agent = { ...config.agent, title: { disable: true } };
  config.experimental = { ...config.experimental, continue_loop_on_deny: true };
  if (!setUp.aside) return;

  const { system, model = "" } = setUp.aside;
  config.mcp = {};
  config.snapshot = false;
  config.share = "disabled";
  if (!system) return;
  const provider = (model || config.model)?.split("/")[0];
  config.model = config.small_model?.startsWith(`${provider}/`) ? config.small_model : model || config.model;
  config.agent.aside = { mode: "primary", prompt: system, permission: { "*": "deny" } };
  config.default_agent = "aside";
}

export default {
  id: "reins",
  server: async ({ client }) => {
    let instructions;
    return {
      config: async (config) => {
        configure(config);
        send({ method: "_reins/ready" });
      },
      event: async ({ event }) => void hear(client, event.type, event.properties),
      "tool.execute.before": async ({ tool, sessionID, callID }, { args }) => {
        if (quiet.includes(tool) || tool === "invalid") return;
        // The text that led to the call may still be on its way. A call from code is never announced.
        const call = callOf(callID);
        await Promise.race([call.promise, new Promise((resolve) => setTimeout(resolve, 1000))]);
        call.judged = true;
        const answer = await request("_reins/gate", {
          parent: parents.get(sessionID),
          toolCall: describe(callID, tool, args),
        });
        if (!answer.accept) throw new Error(`The call was denied. ${answer.reason ?? ""}`);
      },
      "shell.env": async (_, { env }) => {
        for (const [name, value] of Object.entries(setUp.env)) env[name] = value || undefined;
      },
      "experimental.chat.system.transform": async (_, { system }) => {
        instructions ??= request("_reins/instructions", {});
        const { text } = await instructions;
        if (text) system.push(text);
      },
    };
  },
};
