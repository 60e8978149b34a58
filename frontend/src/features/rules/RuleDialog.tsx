import { useState } from "react";
import { call } from "../../api/client";
import type { Rule } from "../../api/types.gen";
import { FormDialog } from "../../ui/FormDialog";
import { SelectField } from "../../ui/SelectField";
import { TextField } from "../../ui/TextField";
import { actions, hints, kinds } from "./words";

/** Adds a rule, or changes one that has an id. */
export function RuleDialog({ rule, onSaved, onClose }: { rule: Rule; onSaved: () => void; onClose: () => void }) {
  const [action, setAction] = useState(rule.action);
  const [kind, setKind] = useState(rule.kind);
  const mayLeave = action === "allow" && kind === "shell";
  const save = (field: (name: string) => string) =>
    call("rules.save", {
      rules: [{ ...rule, action, kind, pattern: field("pattern"), outside: field("outside") !== "" }],
    }).then(onSaved);
  return (
    <FormDialog title={rule.id ? "Edit rule" : "Add rule"} submitLabel="Save rule" onSubmit={save} onClose={onClose}>
      <div className="rule-fields">
        <SelectField label="Action" options={actions} value={action} onChoose={setAction} />
        <SelectField label="Kind" options={kinds} value={kind} onChoose={setKind} />
      </div>
      <TextField label="Pattern" name="pattern" defaultValue={rule.pattern} hint={hints[kind]} data-autofocus />
      {mayLeave && (
        <label className="hstack">
          <input type="checkbox" name="outside" defaultChecked={rule.outside} /> Only for the Built-in agent, outside
          its sandbox
        </label>
      )}
    </FormDialog>
  );
}
