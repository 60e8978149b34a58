import type { ComponentProps } from "react";
import "./growing.css";

/** More characters than the tallest field shows. Laying out more for its height would only slow each key. */
const overflowing = 4000;

/** A textarea as tall as its text, up to `--tallest`. */
export function GrowingField({ className = "", ...rest }: ComponentProps<"textarea"> & { value: string }) {
  return (
    <div className={`growing ${className}`} data-text={rest.value.slice(0, overflowing)}>
      <textarea rows={1} {...rest} />
    </div>
  );
}
