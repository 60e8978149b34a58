import { Marked, type MarkedToken } from "marked";

const marked = new Marked({
  gfm: true,
  // Agents write for a terminal, where a line break is a line break.
  breaks: true,
  // HTML stays text, save for <br>, the only way to break a line in a table.
  tokenizer: {
    html: () => undefined,
    tag(source) {
      const raw = /^<br ?\/?>/i.exec(source)?.[0];
      return raw ? { type: "html", raw, text: raw, block: false, inLink: false, inRawBlock: false } : undefined;
    },
  },
});

export function parseMarkdown(source: string): MarkedToken[] {
  try {
    return marked.lexer(source) as MarkedToken[];
  } catch {
    // Thousands of nested quotes or lists overflow the parser's stack.
    return [{ type: "code", raw: source, text: source }];
  }
}

/** The address of a link that is safe to open: web and mail only. */
export function safeAddress(href: string): string | undefined {
  if (!URL.canParse(href)) return undefined;
  const url = new URL(href);
  return ["http:", "https:", "mailto:"].includes(url.protocol) ? url.href : undefined;
}
