import { useState } from "react";
import { call, openExternal } from "../../api/client";
import type { ProviderDraft, ProviderKind, ProviderStatus } from "../../api/types.gen";
import { Button } from "../../ui/Button";
import { showDialog } from "../../ui/dialogs";
import { FormDialog, fieldsOf } from "../../ui/FormDialog";
import { SelectField } from "../../ui/SelectField";
import { TextField } from "../../ui/TextField";
import { TrialView, useTrial } from "./Trial";
import "./models.css";

export async function askToAdd() {
  const { kinds, providers = [] } = await call("providers.list", {});
  const taken = providers.flatMap(({ config, implied }) => (implied ? [] : config.name));
  showDialog((close) => <ProviderForm kinds={kinds} taken={taken} onClose={close} />);
}

export function askToEdit(kinds: ProviderKind[], status: ProviderStatus) {
  showDialog((close) => <ProviderForm kinds={kinds} editing={status} onClose={close} />);
}

interface Props {
  kinds: ProviderKind[];
  taken?: string[];
  editing?: ProviderStatus;
  onClose: () => void;
}

const apis = { chat: "Chat Completions", responses: "OpenAI Responses", anthropic: "Anthropic Messages" };

function ProviderForm({ kinds, taken = [], editing, onClose }: Props) {
  const given = editing?.config;
  const [kind, setKind] = useState(kinds.find(({ name }) => name === given?.kind) ?? kinds[0]);
  if (!kind) return null;
  const draftOf = (field: (name: string) => string): ProviderDraft => ({
    new: !editing,
    key: field("key"),
    forgetKey: field("forgetKey") !== "",
    config: {
      name: editing?.config.name ?? (field("name") || freeName(kind.name, taken)),
      kind: kind.name,
      api: field("api") === kind.api ? undefined : field("api"),
      baseUrl: field("baseUrl"),
      keyEnv: field("keyEnv"),
      models: given?.models,
    },
  });
  return (
    <FormDialog
      title={editing ? `Edit ${editing.config.name}` : "Add a provider"}
      submitLabel={editing ? "Save" : "Add"}
      onSubmit={(field) => call("provider.save", draftOf(field))}
      onClose={onClose}
    >
      {!editing && (
        <SelectField
          label="Provider"
          options={Object.fromEntries(kinds.map(({ name, label }) => [name, label]))}
          value={kind.name}
          onChoose={(chosen) => setKind(kinds.find(({ name }) => name === chosen))}
        />
      )}
      {/* The key starts afresh, so that one vendor's is never sent to another. */}
      <Fields key={kind.name} kind={kind} editing={editing} taken={taken} draftOf={draftOf} />
    </FormDialog>
  );
}

function freeName(kind: string, taken: string[]): string {
  let name = kind;
  for (let number = 2; taken.includes(name); number++) name = `${kind}-${number}`;
  return name;
}

interface FieldsProps {
  kind: ProviderKind;
  editing?: ProviderStatus;
  taken: string[];
  draftOf: (field: (name: string) => string) => ProviderDraft;
}

function Fields({ kind, editing, taken, draftOf }: FieldsProps) {
  const trial = useTrial();
  const given = editing?.config;
  const { keysAt } = kind;
  const saved = editing?.keySource === "keyring" || editing?.keySource === "file";
  const redirected = editing && !given?.baseUrl && keysAt && editing.address !== kind.baseUrl;
  const address = (
    <TextField
      label="Address"
      name="baseUrl"
      defaultValue={given?.baseUrl}
      placeholder={kind.baseUrl ?? "https://example.com/v1"}
      hint={redirected ? `A saved key goes here, not to ${editing.address} from the environment.` : undefined}
      required={!kind.baseUrl}
      data-autofocus={!keysAt || undefined}
    />
  );
  return (
    <>
      {!keysAt && address}
      <TextField
        label="API key"
        name="key"
        type="password"
        placeholder={saved ? "Leave empty to keep the saved key" : keysAt ? undefined : "If the server needs one"}
        hint="Kept in the system's keyring, or else in a private file."
        data-autofocus
      />
      {saved && (
        <label className="hstack">
          <input type="checkbox" name="forgetKey" /> Forget the saved key
        </label>
      )}
      <details className="provider-more" open={!!(given?.keyEnv || redirected || (keysAt && given?.baseUrl))}>
        <summary>More options</summary>
        <div className="vstack">
          {!editing && (
            <TextField
              label="Name"
              name="name"
              placeholder={freeName(kind.name, taken)}
              hint="Its models are called name/model."
            />
          )}
          {keysAt && address}
          <TextField
            label="Key variable"
            name="keyEnv"
            defaultValue={given?.keyEnv}
            placeholder={kind.keyEnv}
            hint="An environment variable to read when no key is saved."
          />
          <SelectField label="API" name="api" options={apis} defaultValue={given?.api ?? kind.api} />
        </div>
      </details>
      <div className="hstack">
        <Button
          size="small"
          onClick={({ currentTarget: { form } }) => form?.reportValidity() && trial.start(draftOf(fieldsOf(form)))}
        >
          {trial.busy ? "Testing…" : "Test"}
        </Button>
        {keysAt && (
          <Button size="small" variant="ghost" title={keysAt} onClick={() => openExternal(keysAt)}>
            Get a key from {kind.label}
          </Button>
        )}
      </div>
      <TrialView trial={trial} />
    </>
  );
}
