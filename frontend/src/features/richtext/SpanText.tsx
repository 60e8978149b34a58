import { createElement, Fragment } from "react";
import type { Span } from "./spans";
import { visible } from "./visible";
import "./code.css";

export function SpanText({ spans }: { spans: readonly Span[] }) {
  return spans.map(({ text, className, marked }, key) =>
    className || marked
      ? createElement(marked ? "mark" : "span", { key, className }, visible(text))
      : createElement(Fragment, { key }, visible(text)),
  );
}
