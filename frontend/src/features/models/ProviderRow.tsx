import { CircleAlert, CircleCheck, Ellipsis, Pencil, SlidersHorizontal, Trash2, X } from "lucide-react";
import { call, useOnline } from "../../api/client";
import type { ProviderKind, ProviderStatus } from "../../api/types.gen";
import { Button, IconButton } from "../../ui/Button";
import { showDialog } from "../../ui/dialogs";
import { FormDialog } from "../../ui/FormDialog";
import { plural } from "../../ui/format";
import { Menu, type MenuItem } from "../../ui/Menu";
import { ProblemView } from "../../ui/ProblemView";
import { Spinner } from "../../ui/Spinner";
import { toastError } from "../../ui/toast";
import { askForFacts, replaceFacts } from "./FactsForm";
import { summaryOf } from "./facts";
import { askToEdit } from "./ProviderForm";
import { TrialView, useTrial } from "./Trial";

export function ProviderRow({ status, kinds }: { status: ProviderStatus; kinds: ProviderKind[] }) {
  const { config, address, models, problem, checking, implied } = status;
  const trial = useTrial();
  const online = useOnline();
  const label = `Set up ${config.name}`;
  const items: MenuItem[] = [
    { label: "Edit…", icon: Pencil, onSelect: () => askToEdit(kinds, status) },
    { label: "Add or adjust a model…", icon: SlidersHorizontal, onSelect: () => askForFacts(config) },
    {
      label: "Remove…",
      description: implied ? `It is here while ${status.keyEnv} is set.` : undefined,
      disabled: implied,
      icon: Trash2,
      danger: !implied,
      separated: true,
      onSelect: () => askToRemove(status),
    },
  ];
  const failed = !trial.result && (trial.problem ?? problem);
  return (
    <li className="agent provider" aria-label={config.name}>
      <span className="agent-icon">
        {failed ? <CircleAlert className="bad" /> : checking ? <Spinner /> : <CircleCheck className="good" />}
      </span>
      <div className="hstack">
        <b className="truncate">{config.name}</b>
        <span className="grow dim truncate">{checking ? "Checking…" : models > 0 && plural(models, "model")}</span>
        <Button size="small" disabled={!online} onClick={() => trial.start({ config })}>
          {trial.busy ? "Testing…" : "Test"}
        </Button>
        <Menu
          label={label}
          placement="bottom-end"
          items={items}
          trigger={(props) => <IconButton icon={Ellipsis} size="small" label={label} disabled={!online} {...props} />}
        />
      </div>
      <p className="agent-facts dim small">
        <span>{keyPlace(status)}</span>
        <span>{address}</span>
      </p>
      {config.models?.map((model) => (
        <div key={model.id} className="provider-model hstack">
          <p className="grow">
            <code>{model.id}</code> <span className="dim small">{summaryOf(model)}</span>
          </p>
          <IconButton
            icon={Pencil}
            size="small"
            label={`Adjust ${model.id}`}
            disabled={!online}
            onClick={() => askForFacts(config, model)}
          />
          <IconButton
            icon={X}
            size="small"
            label={`Forget ${model.id}`}
            disabled={!online}
            onClick={() => replaceFacts(config, model).catch(toastError)}
          />
        </div>
      ))}
      {trial.result || trial.problem ? <TrialView trial={trial} /> : problem && <ProblemView problem={problem} />}
    </li>
  );
}

function keyPlace({ keySource, keyEnv }: ProviderStatus): string {
  if (keySource === "environment") return `Key from ${keyEnv}`;
  if (keySource === "keyring") return "Key in the keyring";
  return keySource ? "Key in a private file" : "No key";
}

function askToRemove({ config: { name }, keySource }: ProviderStatus) {
  const remove = () => call("provider.remove", { provider: name });
  showDialog((close) => (
    <FormDialog title={`Remove ${name}?`} submitLabel="Remove" danger onSubmit={remove} onClose={close}>
      <p>
        {(keySource === "keyring" || keySource === "file") && "Its saved key is deleted. "}
        Threads that use its models can go on with another model.
      </p>
    </FormDialog>
  ));
}
