import "./marks.css";

/** With a label it is announced; without, it is decoration beside words that say the same. */
export function Spinner({ label }: { label?: string }) {
  return label ? <span className="spinner" role="img" aria-label={label} /> : <span className="spinner" />;
}
