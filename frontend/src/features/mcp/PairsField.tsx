import { Plus, X } from "lucide-react";
import { Button, IconButton } from "../../ui/Button";

interface Pair {
  id: number;
  name: string;
  value: string;
  /** The server holds its value, and keeps it unless another is typed. */
  saved?: boolean;
}

export function pairsOf(values: Record<string, string> = {}): Pair[] {
  return Object.keys(values).map((name, id) => ({ id, name, value: "", saved: true }));
}

export function valuesOf(pairs: Pair[]): Record<string, string> {
  const filled = pairs.filter(({ name, value }) => name || value);
  return Object.fromEntries(filled.map(({ name, value }) => [name.trim(), value.trim()]));
}

interface Props {
  title: string;
  noun: string;
  pairs: Pair[];
  onChange: (pairs: Pair[]) => void;
}

/** Names with values that may be secrets. */
export function PairsField({ title, noun, pairs, onChange }: Props) {
  const change = (id: number, to: Partial<Pair>) =>
    onChange(pairs.map((pair) => (pair.id === id ? { ...pair, ...to } : pair)));
  const add = () => onChange([...pairs, { id: (pairs.at(-1)?.id ?? 0) + 1, name: "", value: "" }]);
  return (
    <fieldset className="labelled mcp-fields" aria-label={title}>
      <div className="hstack">
        <b className="grow">{title}</b>
        <Button size="small" variant="ghost" icon={Plus} onClick={add}>
          Add a {noun}
        </Button>
      </div>
      {pairs.map(({ id, name, value, saved }) => (
        <div key={id} className="hstack">
          <input
            className="field mono grow"
            aria-label={`Name of the ${noun}`}
            placeholder="Name"
            value={name}
            readOnly={saved}
            // biome-ignore lint/a11y/noAutofocus: the row was just asked for
            autoFocus={!saved}
            spellCheck={false}
            onChange={({ target }) => change(id, { name: target.value })}
          />
          <input
            className="field mono grow"
            type="password"
            autoComplete="new-password"
            aria-label={`Value of ${name || `the ${noun}`}`}
            placeholder={saved ? "Saved" : "Value"}
            value={value}
            onChange={({ target }) => change(id, { value: target.value })}
          />
          <IconButton
            icon={X}
            size="small"
            label={`Remove ${name || `the ${noun}`}`}
            onClick={() => onChange(pairs.filter((pair) => pair.id !== id))}
          />
        </div>
      ))}
    </fieldset>
  );
}
