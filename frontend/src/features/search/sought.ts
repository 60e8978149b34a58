import { createContext } from "react";

export type Stretch = [start: number, end: number];

const wordEnd = /(?![\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\u{10ffff}])[\p{L}\p{N}\p{M}]$/u;

/** Searched text, which finds itself again in what is shown. It follows the server's rules, in store/fulltext. */
export class Sought {
  /** The whole text and then its parts, which is best first. */
  private patterns: string[];

  constructor(text: string) {
    const terms = fold(text.normalize()).split(" ").filter(Boolean);
    this.patterns = [...new Set([terms.join(" "), ...terms.toSorted((a, b) => b.length - a.length)])].filter(Boolean);
  }

  /** The index of the first text that holds the best match, or -1. */
  pick(texts: readonly string[]): number {
    const folded = texts.map((text) => fold(text.normalize()));
    for (const pattern of this.patterns) {
      const index = folded.findIndex((text) => !places(text, pattern, () => false).next().done);
      if (index >= 0) return index;
    }
    return -1;
  }

  /** The matches in a text, best first. One begins at the start of a word, or at a place that `mayBegin` allows. */
  stretches(text: string, mayBegin: (at: number) => boolean): Stretch[] {
    let folded = "";
    const origins: number[] = [];
    for (const { 0: character, index } of text.matchAll(/[\u1100-\u11ff]+|.\p{M}*/gsu)) {
      folded += fold(character.normalize());
      while (origins.length < folded.length) origins.push(index);
    }
    const origin = (at: number) => origins[at] ?? text.length;
    return this.patterns.flatMap((pattern) =>
      [...places(folded, pattern, (at) => mayBegin(origin(at)))].map(
        (at): Stretch => [origin(at), origin(at + pattern.length)],
      ),
    );
  }
}

/** What was searched for, inside the row that a search has landed on. */
export const SoughtContext = createContext<Sought | undefined>(undefined);

/** Drops case, width and accents. */
function fold(text: string): string {
  return text
    .replace(/[\u00c0-\u052f\u1e00-\u1fff\uff01-\uff5e]+/g, (run) => run.normalize("NFKD"))
    .replace(/[\u0300-\u036f]|\ufe0e|\ufe0f/g, "")
    .toLowerCase()
    .replaceAll("ς", "σ")
    .replaceAll("ı", "i")
    .replace(/\s/g, " ");
}

function* places(text: string, pattern: string, mayBegin: (at: number) => boolean) {
  const isWord = wordEnd.test(pattern.charAt(0));
  for (let at = text.indexOf(pattern); at >= 0; at = text.indexOf(pattern, at + 1)) {
    if (!isWord || !wordEnd.test(text.charAt(at - 1)) || mayBegin(at)) yield at;
  }
}
