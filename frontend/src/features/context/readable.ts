import { formatBytes } from "../../ui/format";

const longestBase64 = 400;

/** A request as indented JSON, with a new line after each "\n" in a text and a note in place of long base64. */
export function readable(body: string): string {
  const json = JSON.stringify(
    JSON.parse(body),
    (_, value) => (typeof value === "string" ? withoutBase64(value) : value),
    2,
  );
  return json.split("\n").map(broken).join("\n");
}

function withoutBase64(text: string): string {
  const prefix = /^data:[\w/+.-]+;base64,/.exec(text)?.[0] ?? "";
  const data = text.slice(prefix.length);
  if (data.length <= longestBase64 || /[^\w+/=-]/.test(data)) return text;
  return `${prefix}${data.slice(0, 24)}… (${formatBytes(data.length)} in all)`;
}

function broken(line: string): string {
  return line.includes("\\n") ? line.replace(/\\./g, (escaped) => (escaped === "\\n" ? "\\n\n" : escaped)) : line;
}
