import type { Command } from "../../api/types.gen";

/** The "@file" or "/command" that the caret is in. */
export interface Trigger {
  kind: "file" | "command";
  /** What stands between the sign and the caret. */
  query: string;
  /** The stretch of text that a suggestion replaces. */
  start: number;
  end: number;
}

export interface Suggestion {
  /** What goes into the text. */
  text: string;
  label: string;
  hint?: string;
  detail?: string;
}

const longestQuery = 300;

export function triggerAt(text: string, caret: number): Trigger | undefined {
  const before = text.slice(Math.max(0, caret - longestQuery), caret);
  const command = before.length === caret ? /^\/([^\s/]*)$/.exec(before)?.[1] : undefined;
  const query = command ?? /(?:^|[\s(])@(\S*)$/.exec(before)?.[1];
  if (query === undefined || text.startsWith("!")) return undefined;
  const end = caret + text.slice(caret).search(/\s|$/);
  return { kind: command === undefined ? "file" : "command", query, start: caret - query.length - 1, end };
}

/** Whether a path holds the query's characters in order, as all that the server finds do. */
export function mayMatch(path: string, query: string): boolean {
  const text = path.toLowerCase();
  let from = 0;
  return [...query.toLowerCase()].every((character) => {
    from = text.indexOf(character, from) + 1;
    return from > 0;
  });
}

export function fileSuggestion(path: string): Suggestion {
  const cut = path.lastIndexOf("/");
  const text = /\s/.test(path) ? `@"${path}"` : `@${path}`;
  return { text, label: path.slice(cut + 1), detail: path.slice(0, Math.max(cut, 0)) };
}

/** The command of that very name, then those that start with the query, then those that hold it. */
export function commandSuggestions(commands: readonly Command[], query: string): Suggestion[] {
  const wanted = query.toLowerCase();
  const place = ({ name }: Command) => name.toLowerCase().indexOf(wanted);
  const rank = (command: Command) => (command.name === query ? -1 : Math.sign(place(command)));
  return commands
    .filter((command) => place(command) >= 0)
    .toSorted((a, b) => rank(a) - rank(b))
    .map(({ name, hint, description }) => ({ text: `/${name}`, label: `/${name}`, hint, detail: description }));
}
