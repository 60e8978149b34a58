import { useState } from "react";
import { call } from "../../api/client";
import type { MCPRef, MCPServer, MCPStatus } from "../../api/types.gen";
import { showDialog } from "../../ui/dialogs";
import { FormDialog } from "../../ui/FormDialog";
import { LinesField, TextField } from "../../ui/TextField";
import { toastError } from "../../ui/toast";
import { PairsField, pairsOf, valuesOf } from "./PairsField";

export function testServer(server: MCPRef, reload: () => void) {
  void call("mcp.test", server).then(reload, toastError);
  // By then it is listed as starting, unless it has answered already.
  setTimeout(reload, 150);
}

/** With no status, it adds a server. */
export function askToEdit(status: MCPStatus | undefined, reload: () => void) {
  showDialog((close) => <ServerForm status={status} reload={reload} onClose={close} />);
}

const types = { stdio: "Command", http: "HTTP", sse: "SSE" };
type Type = keyof typeof types;

function typeOf({ type, url }: MCPServer): Type {
  if (!url || type === "stdio") return "stdio";
  return type === "sse" || (!type && url.endsWith("/sse")) ? "sse" : "http";
}

function ServerForm({ status, reload, onClose }: { status?: MCPStatus; reload: () => void; onClose: () => void }) {
  const before = status?.server ?? {};
  const [type, setType] = useState(typeOf(before));
  const [env, setEnv] = useState(pairsOf(before.env));
  const [headers, setHeaders] = useState(pairsOf(before.headers));
  const [args, setArgs] = useState(before.args);

  async function save(field: (name: string) => string) {
    const name = field("name");
    const server: MCPServer =
      type === "stdio"
        ? { command: field("command"), args, env: valuesOf(env) }
        : { type, url: field("url"), headers: valuesOf(headers) };
    await call("mcp.save", { replaces: status?.name, name, server: { ...server, disabled: before.disabled } });
    if (before.disabled) reload();
    else testServer({ name }, reload);
  }

  return (
    <FormDialog
      title={status ? `Edit ${status.name}` : "Add an MCP server"}
      submitLabel={status ? "Save" : "Add"}
      onSubmit={save}
      onClose={onClose}
    >
      <TextField label="Name" name="name" defaultValue={status?.name} required data-autofocus />
      <div className="segments mcp-types" role="radiogroup" aria-label="Type">
        {Object.entries(types).map(([value, label]) => (
          <label key={value}>
            <input type="radio" name="type" checked={value === type} onChange={() => setType(value as Type)} />
            {label}
          </label>
        ))}
      </div>
      <fieldset className="vstack mcp-fields" hidden={type !== "stdio"} disabled={type !== "stdio"}>
        <TextField
          label="Program"
          name="command"
          defaultValue={before.command}
          placeholder="npx"
          hint="It runs with your own powers, outside the sandbox."
          required
        />
        <LinesField
          label="Arguments, one per line"
          rows={3}
          defaultValue={before.args?.join("\n")}
          placeholder={"-y\n@example/mcp-server"}
          onChange={({ target }) => setArgs(target.value.split("\n").flatMap((line) => line.trim() || []))}
        />
        <PairsField title="Environment" noun="variable" pairs={env} onChange={setEnv} />
      </fieldset>
      <fieldset className="vstack mcp-fields" hidden={type === "stdio"} disabled={type === "stdio"}>
        <TextField label="URL" name="url" defaultValue={before.url} placeholder="https://example.com/mcp" required />
        <PairsField title="Headers" noun="header" pairs={headers} onChange={setHeaders} />
      </fieldset>
      <p className="dim small">
        <code>$&#123;NAME&#125;</code> stands for a variable of your shell. A saved value is never shown again.
      </p>
    </FormDialog>
  );
}

const example = JSON.stringify({ mcpServers: { name: { command: "npx", args: ["…"] } } }, null, 2);

export function askToPaste(reload: () => void) {
  async function add(field: (name: string) => string) {
    for (const name of await call("mcp.import", { text: field("text") })) testServer({ name }, reload);
    reload();
  }
  showDialog((close) => (
    <FormDialog title="Add MCP servers from JSON" submitLabel="Add" onSubmit={add} onClose={close}>
      <LinesField label="JSON" name="text" rows={11} placeholder={example} required data-autofocus />
      <p className="dim small">Adding starts each server once, to test it. A command runs with your own powers.</p>
    </FormDialog>
  ));
}

export function askToRemove(name: string, reload: () => void) {
  const remove = () => call("mcp.remove", { name }).then(reload);
  showDialog((close) => (
    <FormDialog title={`Remove ${name}?`} submitLabel="Remove" danger onSubmit={remove} onClose={close}>
      <p>Its saved variables and headers are deleted. Threads lose its tools from their next turn.</p>
    </FormDialog>
  ));
}
