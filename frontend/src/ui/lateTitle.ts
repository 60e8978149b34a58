import type { PointerEventHandler } from "react";

/** For `onPointerEnter`: words a tooltip only when it may show. The first date or number of a locale is slow to format. */
export function lateTitle(words: () => string): PointerEventHandler<HTMLElement> {
  return ({ currentTarget }) => currentTarget.setAttribute("title", words());
}
