import type { ReactNode } from "react";

/** Controls other than tab and line feed, bidi and zero-width marks, and blanks that pass for a space. */
const hidden = /((?![\t\n ])[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u;
/** A joiner or variation selector in an emoji hides nothing. */
const inEmoji = /\p{Extended_Pictographic}[\u{1F3FB}-\u{1F3FF}\uFE0F]?$/u;

/** Text in which every character that would not show, or would reorder its neighbours, is spelled out. */
export function visible(text: string): ReactNode {
  if (!hidden.test(text)) return text;
  let before = "";
  return text.split(hidden).map((piece, index) => {
    const shows = index % 2 === 0 || (/[\u200D]|[\uFE0F]/u.test(piece) && inEmoji.test(before));
    before = (before + piece).slice(-4);
    if (shows) return piece;
    const code = (piece.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
    return (
      // biome-ignore lint/suspicious/noArrayIndexKey: pieces have no identity but their position
      <span key={index} className="hidden-character" title="A character that is normally invisible">
        U+{code}
      </span>
    );
  });
}
