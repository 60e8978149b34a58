import { useState } from "react";
import { call } from "../../api/client";
import type { Approval, Rule, Ruling, Thread } from "../../api/types.gen";
import { FormDialog } from "../../ui/FormDialog";
import { pathWithin } from "../../ui/format";
import { SelectField } from "../../ui/SelectField";
import { TextField } from "../../ui/TextField";
import { actions, hints, kinds } from "./words";
import "./rules.css";

const reaches = { thread: "This thread", project: "This project", global: "Every project" };

/** Makes rules for a waiting call. They answer it, so its card goes. */
export default function CardRuleDialog({
  thread,
  approval,
  onClose,
}: {
  thread: Thread;
  approval: Approval;
  onClose: () => void;
}) {
  const { rules: offered } = approval;
  const [action, setAction] = useState<Ruling>(offered ? "allow" : "deny");
  const drafts = (action === "allow" && offered) || [denialOf(approval, thread.workspace)];
  function save(field: (name: string) => string) {
    const reach = field("reach");
    const where = { project: reach === "global" ? "" : thread.project, thread: reach === "thread" ? thread.id : "" };
    const rules = drafts.map((draft, index) => ({ ...draft, ...where, pattern: field(`pattern${index}`) }));
    return call("rules.save", { rules: rules.filter((rule) => rule.pattern), thread: thread.id, call: approval.call });
  }
  return (
    <FormDialog title="Make a rule" submitLabel={`Save and ${action}`} onSubmit={save} onClose={onClose}>
      <div className="rule-fields">
        <SelectField
          label="Action"
          options={{ ...(offered && { allow: actions.allow }), deny: actions.deny }}
          value={action}
          onChoose={setAction}
        />
        <SelectField label="Holds in" name="reach" options={reaches} defaultValue="project" />
      </div>
      {drafts.map(({ kind, pattern, outside }, index) => (
        <TextField
          key={action + kind + pattern}
          label={`${kinds[kind]}${outside ? " outside the sandbox" : ""}`}
          name={`pattern${index}`}
          defaultValue={pattern}
          hint={hints[kind]}
          data-autofocus
        />
      ))}
      {!offered && <p className="dim">No allow rule can cover this call.</p>}
    </FormDialog>
  );
}

/** A path is relative where it can be, so that the rule holds in every worktree. */
function denialOf({ call, flagged, rules }: Approval, workspace: string): Rule {
  const rule = (kind: Rule["kind"], pattern: string): Rule => ({ action: "deny", kind, pattern });
  const path = call.paths?.[0] ?? workspace;
  const within = pathWithin(path, workspace);
  switch (call.paid ? "other" : call.kind) {
    case "shell":
      return rule("shell", flagged?.find((part) => !/^\d*[<>]/.test(part)) ?? call.title);
    case "read":
    case "search":
    case "edit":
      return rule(call.kind === "edit" ? "edit" : "read", within ? `./${within}` : path);
    case "web":
      return rule("web", rules?.[0]?.pattern ?? call.url?.split("/")[2] ?? "web search");
    default:
      return rule(call.kind === "mcp" ? "mcp" : "other", call.name);
  }
}
