import { formatKeys } from "./keys";
import "./marks.css";

/** A hint of a shortcut, such as "Mod+Enter". It is left out of the name of the button that holds it. */
export function Kbd({ keys }: { keys: string }) {
  return (
    <span aria-hidden className="kbd">
      {formatKeys(keys)}
    </span>
  );
}
