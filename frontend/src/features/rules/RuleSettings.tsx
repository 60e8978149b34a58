import { Import, Pencil, Plus, X } from "lucide-react";
import { call } from "../../api/client";
import type { Rule } from "../../api/types.gen";
import { useQuery } from "../../api/useQuery";
import { hrefOf, useApp } from "../../state/app";
import { AwaitedRow } from "../../ui/Awaited";
import { Button, IconButton } from "../../ui/Button";
import { showDialog } from "../../ui/dialogs";
import { formatPath } from "../../ui/format";
import { toast, toastError } from "../../ui/toast";
import { visible } from "../richtext/visible";
import { Group, Row } from "../settings/Group";
import { OffersDialog } from "./OffersDialog";
import { RuleDialog } from "./RuleDialog";
import { TryBox } from "./TryBox";
import { actions, kinds, tones } from "./words";
import "./rules.css";

const order = Object.keys(actions);

/** A project's rules, or with "" the global ones. */
export default function RuleSettings({ project }: { project: string }) {
  const { data: rules = [], loading, problem, reload } = useQuery("rules.list", { project });
  const home = useApp((app) => app.home);
  const edit = (rule: Rule) => showDialog((close) => <RuleDialog rule={rule} onSaved={reload} onClose={close} />);
  const takeIn = () => showDialog((close) => <OffersDialog project={project} onSaved={reload} onClose={close} />);
  async function forget(rule: Rule) {
    await call("rule.remove", { rule: rule.id ?? 0 });
    reload();
    const run = () => void call("rules.save", { rules: [rule] }).then(reload, toastError);
    toast("The rule is forgotten.", { action: { label: "Undo", run } });
  }
  const reach = project ? "They hold together with the global ones in Permissions" : "They hold in every project";
  return (
    <>
      <Group
        title="Rules"
        about={`${reach}, for every agent. Deny beats Ask, and Ask beats Allow. Deny and Ask hold even in Full access.`}
      >
        {rules
          .toSorted((a, b) => order.indexOf(a.action) - order.indexOf(b.action))
          .map((rule) => {
            const name = `${rule.pattern}${rule.outside ? " outside the sandbox" : ""}`;
            const label = (
              <>
                <span className={`rule-action ${tones[rule.action]}`}>{actions[rule.action]}</span>{" "}
                <code>{visible(formatPath(rule.pattern, home))}</code>
              </>
            );
            return (
              <Row key={rule.id} label={label} about={<Reach rule={rule} />}>
                <div className="hstack">
                  <IconButton icon={Pencil} size="small" label={`Edit ${name}`} onClick={() => edit(rule)} />
                  <IconButton
                    icon={X}
                    size="small"
                    label={`Forget ${name}`}
                    onClick={() => forget(rule).catch(toastError)}
                  />
                </div>
              </Row>
            );
          })}
        {rules.length === 0 && (loading || problem) && <AwaitedRow problem={problem} />}
        <Row label={<span className="dim">{rules.length === 0 && !loading && !problem && "None"}</span>}>
          <Button icon={Import} onClick={takeIn}>
            Import from agents…
          </Button>
          <Button icon={Plus} onClick={() => edit({ project, action: "deny", kind: "shell", pattern: "" })}>
            Add rule…
          </Button>
        </Row>
      </Group>
      <TryBox project={project} version={JSON.stringify(rules)} />
    </>
  );
}

function Reach({ rule: { kind, project, thread, outside } }: { rule: Rule }) {
  const title = useApp((app) => app.threads[thread ?? ""]?.title);
  return (
    <>
      {kinds[kind] ?? kind}
      {outside && <span className="ask"> outside the sandbox</span>}
      {project && <>, in {thread ? <a href={hrefOf({ thread })}>{title || "one thread"}</a> : "the whole project"}</>}
    </>
  );
}
