import type { Ruling, ToolKind } from "../../api/types.gen";

/** In order of precedence. */
export const actions: Record<Ruling, string> = { deny: "Deny", ask: "Ask", allow: "Allow" };

export const tones: Record<Ruling, string> = { deny: "bad", ask: "ask", allow: "good" };

/** The kinds of call that a rule can be about. */
export const kinds: Partial<Record<ToolKind, string>> = {
  shell: "Command",
  read: "Reading",
  edit: "Editing",
  web: "Web",
  mcp: "MCP tool",
  other: "Other tool",
};

const pathHint = "A file or folder: ./docs, ~/notes, or a name at any depth such as *.pem.";

export const hints: Record<string, string> = {
  shell: "Such as npm test *. A last star covers any further arguments; Deny and Ask always do.",
  read: pathHint,
  edit: pathHint,
  web: "A host, such as example.com or *.example.com, or the words web search.",
  mcp: "server/tool, or server/* for all of a server's tools.",
  other: "The tool's name, as a call's details show it.",
};
