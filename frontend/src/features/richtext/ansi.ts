import Anser from "anser";
import type { CSSProperties } from "react";

export interface StyledText {
  text: string;
  className?: string;
  style?: CSSProperties;
}

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: these patterns are about control characters
const colour = /\x1b\[[\d;]*m/g;
/** Every escape but a colour: control strings, other control sequences, short escapes, and one cut off at the end. */
const otherEscape =
  /\x1b(?:[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)?|\[(?![\d;]*m)[0-?]*[ -/]*[@-~]?|(?!\[)[ -/]*[0-~]?)/g;
const toLineStart = /\x1b\[[01]?G/g;
const overstruck = /[^\n\x08]\x08/g;
const control = /[\x00-\x08\x0b\x0c\x0e-\x1a\x1c-\x1f\x7f-\x9f]/g;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: see above

const pieceLength = 2000;

/** Terminal output as styled runs of text. A carriage return starts its line afresh. */
export function parseAnsi(output: string): StyledText[] {
  return Anser.ansiToJson(settle(output), { use_classes: true, remove_empty: true }).map((run) => ({
    text: run.content,
    className: classesOf(run) || undefined,
    style: styleOf(run),
  }));
}

export function plainText(output: string): string {
  return settle(output).replace(colour, "");
}

/** The end of a text: at most so many lines, and fewer if they are very long. */
export function tail(text: string, lines: number): string {
  const end = text.slice(-lines * 200);
  let start = end.length;
  for (let count = 0; count < lines && start > 0; count++) start = start < 2 ? 0 : end.lastIndexOf("\n", start - 2) + 1;
  return end.slice(start);
}

/** The start of a text, bounded as by `tail`. */
export function head(text: string, lines: number): string {
  const start = text.slice(0, lines * 200);
  return start.slice(0, start.split("\n", lines).join("\n").length + 1);
}

/** Cuts output into pieces of whole lines that parse alone: each begins with the colours left on by the one before. */
export function pieces(output: string): string[] {
  const all: string[] = [];
  let coloursOn = "";
  for (let at = 0; at < output.length; ) {
    const ahead = output.slice(at, at + pieceLength);
    const piece = ahead.slice(0, (ahead.length === pieceLength && ahead.lastIndexOf("\n") + 1) || undefined);
    all.push(coloursOn + piece);
    const colours = all.at(-1)?.match(colour) ?? [];
    const lastReset = colours.findLastIndex((code) => code === "\x1b[0m" || code === "\x1b[m");
    coloursOn = colours.slice(Math.max(lastReset + 1, colours.length - 8)).join("");
    at += piece.length;
  }
  return all;
}

function settle(output: string): string {
  const text = output.replace(toLineStart, "\r").replace(otherEscape, "").replace(overstruck, "").replace(control, "");
  return text.includes("\r") ? text.split("\n").map(lastDrawn).join("\n") : text;
}

function lastDrawn(line: string): string {
  const drafts = line.split("\r");
  const last = Math.max(
    0,
    drafts.findLastIndex((draft) => draft.replace(colour, "") !== ""),
  );
  const coloursBefore = drafts.slice(0, last).join("").match(colour) ?? [];
  return coloursBefore.join("") + drafts.slice(last).join("");
}

const namedColour = /^ansi-(?:bright-)?([a-z]+)$/;

/** A background becomes a neutral tint, since no output knows which theme it will be read in. */
function classesOf({ fg, bg, decorations }: Anser.AnserJsonEntry): string {
  const named = (name: string | null) => (name === "ansi-truecolor" ? undefined : namedColour.exec(name ?? "")?.[1]);
  const names = [named(bg) ?? named(fg), bg && "tinted", ...(decorations ?? [])];
  return names.flatMap((name) => (name ? [`ansi-${name}`] : [])).join(" ");
}

/** An exact colour keeps its hue and takes its lightness from the theme. */
function styleOf({ fg, fg_truecolor }: Anser.AnserJsonEntry): CSSProperties | undefined {
  const index = /^ansi-palette-(\d+)$/.exec(fg ?? "")?.[1];
  const rgb = index ? paletteColour(index) : fg === "ansi-truecolor" && fg_truecolor;
  return rgb ? { color: `color-mix(in oklab, rgb(${rgb}) 45%, var(--text))` } : undefined;
}

const palette = new Anser();

function paletteColour(index: string): string {
  return palette.ansiToJson(`\x1b[38;5;${index}m `, { remove_empty: true })[0]?.fg ?? "";
}
