import { call } from "../../api/client";
import type { ModelFacts, Provider } from "../../api/types.gen";
import { showDialog } from "../../ui/dialogs";
import { FormDialog } from "../../ui/FormDialog";
import { SelectField } from "../../ui/SelectField";
import { TextField } from "../../ui/TextField";
import { useBuiltInInfo } from "./ModelChooser";

/** Saves a provider with one model's overrides replaced, added or removed. */
export function replaceFacts(config: Provider, old?: ModelFacts, added?: ModelFacts) {
  const kept = (config.models ?? []).flatMap((model) => {
    if (model === old) return added ?? [];
    return model.id === added?.id ? [] : model;
  });
  return call("provider.save", { config: { ...config, models: added && !old ? [...kept, added] : kept } });
}

export function askForFacts(config: Provider, facts?: ModelFacts) {
  showDialog((close) => <FactsForm config={config} facts={facts} onClose={close} />);
}

const limits = { window: "Context, in tokens", maxOutput: "Longest reply, in tokens" };
const prices = { input: "Input", output: "Output", cacheRead: "Cache read", cacheWrite: "Cache write" };
const flags = {
  textTools: ["Tools", "As text", "By API"],
  images: ["Images", "Yes", "No"],
  reasons: ["Reasoning", "Yes", "No"],
} as const;

function entriesOf<T extends object>(record: T) {
  return Object.entries(record) as [keyof T & string, T[keyof T]][];
}

function FactsForm({ config, facts, onClose }: { config: Provider; facts?: ModelFacts; onClose: () => void }) {
  const prefix = `${config.name}/`;
  const ids = useBuiltInInfo()?.models?.flatMap(({ id }) => (id.startsWith(prefix) ? id.slice(prefix.length) : []));
  async function save(field: (name: string) => string) {
    const number = (name: string) => (field(name) ? Number(field(name)) : undefined);
    const [input, output, cacheRead, cacheWrite] = Object.keys(prices).map(number);
    const price = input !== undefined && output !== undefined ? { input, output, cacheRead, cacheWrite } : undefined;
    if (!price && Object.keys(prices).some(field)) throw new Error("A price needs both its input and its output.");
    const next: ModelFacts = { ...facts, id: field("id"), price };
    for (const [name] of entriesOf(limits)) next[name] = number(name);
    for (const [name] of entriesOf(flags)) next[name] = field(name) ? field(name) === "true" : undefined;
    await replaceFacts(config, facts, next);
  }
  return (
    <FormDialog title={`Model at ${config.name}`} submitLabel="Save" onSubmit={save} onClose={onClose}>
      <TextField
        label="Model id"
        name="id"
        list="model-ids"
        defaultValue={facts?.id}
        required
        hint="What you leave empty comes from the catalog and the server."
        data-autofocus
      />
      <datalist id="model-ids">
        {ids?.map((id) => (
          <option key={id} value={id} />
        ))}
      </datalist>
      <div className="field-row">
        {entriesOf(limits).map(([name, label]) => (
          <TextField key={name} label={label} name={name} type="number" min={1} defaultValue={facts?.[name]} />
        ))}
      </div>
      <div className="field-row">
        {entriesOf(flags).map(([name, [label, yes, no]]) => (
          <SelectField
            key={name}
            label={label}
            name={name}
            options={{ "": "Automatic", true: yes, false: no }}
            defaultValue={String(facts?.[name] ?? "")}
          />
        ))}
      </div>
      <fieldset className="field-row">
        <legend className="dim small">Price, in US dollars per million tokens</legend>
        {entriesOf(prices).map(([name, label]) => (
          <TextField
            key={name}
            label={label}
            name={name}
            type="number"
            min={0}
            step="any"
            defaultValue={facts?.price?.[name]}
          />
        ))}
      </fieldset>
    </FormDialog>
  );
}
