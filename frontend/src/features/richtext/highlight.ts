import { useEffect, useMemo } from "react";
import type { refractor } from "refractor/core";
import { create } from "zustand";
import { whenServed } from "../../api/client";
import { type LanguageName, languages } from "./languages";
import type { Span } from "./spans";

export type Highlighter = typeof refractor;
type Tree = ReturnType<Highlighter["highlight"]>["children"];

export const longestColoured = 1000;

const useLoaded = create<Partial<Record<LanguageName, Highlighter>>>(() => ({}));

export async function loadLanguage(name: LanguageName): Promise<Highlighter> {
  const [{ refractor }, grammar] = await Promise.all([import("refractor/core"), languages[name].load()]);
  refractor.register(grammar.default);
  useLoaded.setState({ [name]: refractor });
  return refractor;
}

/** Undefined until the language's grammar has loaded. */
export function useHighlighter(language: LanguageName | undefined): Highlighter | undefined {
  const highlighter = useLoaded((loaded) => language && loaded[language]);
  useEffect(() => {
    if (!language || highlighter) return;
    // Without its grammar, code stays plain.
    whenServed()
      .then(() => loadLanguage(language))
      .catch(() => {});
  }, [language, highlighter]);
  return highlighter;
}

/** The spans of each line of code: plain at first, coloured once the grammar has loaded. */
export function useHighlighted(code: string, language: LanguageName | undefined): Span[][] {
  const highlighter = useHighlighter(language);
  return useMemo(() => highlight(code, language, highlighter), [code, language, highlighter]);
}

export function highlight(code: string, language?: LanguageName, highlighter?: Highlighter): Span[][] {
  const texts = code.split("\n");
  // Grammars are regular expressions, some of them quadratic on minified code.
  if (!language || !highlighter || code.length > 40_000 || texts.some((text) => text.length > longestColoured)) {
    return texts.map((text) => [{ text }]);
  }
  const lines: Span[][] = [[]];
  flatten(highlighter.highlight(code, language).children, undefined, lines);
  return lines;
}

const tokensByLook = {
  keyword: "keyword atrule important tag title",
  string: "string char attr-value regex inserted url",
  value: "number boolean constant symbol variable",
  name: "function class-name builtin property attr-name selector key",
  comment: "comment prolog doctype coord",
  removed: "deleted",
  plain: "interpolation script plain-text",
};

const looks = new Map(
  Object.entries(tokensByLook).flatMap(([look, tokens]) => tokens.split(" ").map((token) => [token, `code-${look}`])),
);

/** Neighbours that look alike are joined, so that the page holds few elements. */
function flatten(tree: Tree, className: string | undefined, lines: Span[][]) {
  for (const node of tree) {
    if (node.type === "element") {
      const tokens = node.properties.className as string[];
      flatten(node.children, tokens.map((token) => looks.get(token)).find(Boolean) ?? className, lines);
    } else if (node.type === "text") {
      node.value.split("\n").forEach((text, index) => {
        if (index > 0) lines.push([]);
        const last = lines.at(-1)?.at(-1);
        if (last && last.className === className) last.text += text;
        else if (text) lines.at(-1)?.push({ text, className });
      });
    }
  }
}
