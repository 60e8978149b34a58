// biome-ignore-all lint/suspicious/noArrayIndexKey: a token has no identity but its position
import { Square, SquareCheck } from "lucide-react";
import type { Tokens as Kinds, MarkedToken, Token } from "marked";
import { parseEntities } from "parse-entities";
import { createElement, memo, type ReactNode } from "react";
import { openExternal } from "../../api/client";
import { CodeBlock } from "./CodeBlock";
import { safeAddress } from "./parseMarkdown";
import { visible } from "./visible";

/** Anything nested deeper is shown as its source. */
const depthLimit = 24;

/** Parsed Markdown as elements. Nothing here sets HTML or loads an address. */
export function Tokens({ tokens, depth = 0 }: { tokens: readonly Token[]; depth?: number }) {
  return (tokens as MarkedToken[]).map((token, index) => <TokenView key={index} token={token} depth={depth} />);
}

const TokenView = memo(
  ({ token, depth }: { token: MarkedToken; depth: number }) => (depth > depthLimit ? token.raw : render(token, depth)),
  // What a growing block already had needs no new render, unless a late definition has made links in it.
  ({ token: a }, { token: b }) =>
    a.type === b.type && a.raw === b.raw && isLoose(a) === isLoose(b) && !a.raw.includes("]"),
);

const isLoose = (token: MarkedToken) => token.type === "list_item" && token.loose;

function render(token: MarkedToken, depth: number): ReactNode {
  const inner = (tokens: readonly Token[]) => <Tokens tokens={tokens} depth={depth + 1} />;
  switch (token.type) {
    case "text":
      return token.tokens ? inner(token.tokens) : decode(token.text);
    case "escape":
      return token.text;
    case "paragraph":
      return <p>{inner(token.tokens)}</p>;
    case "heading":
      // The page's own title is the only first-level heading, and a model skips levels freely.
      return <h2 data-level={token.depth}>{inner(token.tokens)}</h2>;
    case "strong":
    case "em":
    case "del":
    case "blockquote":
      return createElement(token.type, null, inner(token.tokens));
    case "codespan":
      return <code>{visible(token.text)}</code>;
    case "code":
      return <CodeBlock code={token.text} fence={token.lang} />;
    case "list":
      return token.ordered ? <ol start={Number(token.start)}>{inner(token.items)}</ol> : <ul>{inner(token.items)}</ul>;
    case "list_item":
      return <li className={token.task ? "task" : undefined}>{inner(token.tokens)}</li>;
    case "checkbox":
      return token.checked ? <SquareCheck role="img" aria-label="Done" /> : <Square role="img" aria-label="To do" />;
    case "table":
      return table(token, inner);
    case "link":
      return link(token.href, inner(token.tokens));
    case "image":
      return link(token.href, `Image: ${decode(token.text) || token.href.slice(0, 80)}`);
    case "hr":
      return <hr />;
    case "br":
    case "html":
      return <br />;
    case "space":
    case "def":
      return null;
  }
}

function table({ header, rows }: Kinds.Table, inner: (tokens: Token[]) => ReactNode) {
  const cells = (row: Kinds.TableCell[]) =>
    row.map((cell, key) =>
      createElement(cell.header && cell.text ? "th" : "td", { key, "data-align": cell.align }, inner(cell.tokens)),
    );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table scrolls by keyboard
    <div className="markdown-table" tabIndex={0}>
      <table>
        <thead>
          <tr>{cells(header)}</tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>{cells(row)}</tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function link(href: string, label: ReactNode) {
  const address = safeAddress(href.replaceAll("&amp;", "&"));
  if (!address) {
    return (
      <span className="markdown-path" title={href.slice(0, 300)}>
        {label}
      </span>
    );
  }
  return (
    <a
      href={address}
      title={address}
      target="_blank"
      rel="noreferrer noopener"
      onClick={(event) => {
        event.preventDefault();
        openExternal(address);
      }}
    >
      {label}
    </a>
  );
}

function decode(text: string): string {
  return text.includes("&") ? parseEntities(text, { nonTerminated: false }) : text;
}
