import type { ComponentProps } from "react";
import "./growing.css";

/** A textarea as tall as its text, up to `--tallest`. */
export function GrowingField({ className = "", ...rest }: ComponentProps<"textarea"> & { value: string }) {
  return (
    <div className={`growing ${className}`} data-text={rest.value}>
      <textarea rows={1} {...rest} />
    </div>
  );
}
