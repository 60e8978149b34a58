import { call } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { useApp } from "../../state/app";
import { AwaitedRow } from "../../ui/Awaited";
import { Dialog } from "../../ui/Dialog";
import { FormDialog } from "../../ui/FormDialog";
import { formatPath } from "../../ui/format";
import { CodeText } from "../../ui/ProblemView";
import { visible } from "../richtext/visible";
import { kinds } from "./words";

const title = "Import allow rules";

/** Previews the allow rules that the agents have of their own, in a project or with "" for the user. */
export function OffersDialog({
  project,
  onSaved,
  onClose,
}: {
  project: string;
  onSaved: () => void;
  onClose: () => void;
}) {
  const { data: offers = [], loading, problem } = useQuery("rules.offers", { project });
  const home = useApp((app) => app.home);
  const rules = offers.flatMap(({ rule, ...offer }) => (rule ? [{ rule, ...offer }] : []));
  const left = offers.filter(({ rule }) => !rule);
  const leftOut = left.length > 0 && (
    <section className="vstack" aria-label="Left out">
      <h3>Left out</h3>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <ul className="card rows rule-offers" tabIndex={0}>
        {left.map(({ agent, file, text, why = "" }) => (
          <li key={agent + file + text} title={file}>
            <code>{visible(formatPath(text, home))}</code>
            <p className="dim small">
              {agent}. <CodeText text={why} showCode={visible} />
            </p>
          </li>
        ))}
      </ul>
    </section>
  );
  if (rules.length === 0) {
    return (
      <Dialog title={title} onClose={onClose}>
        <ul className="plain-list">
          {loading || problem ? (
            <AwaitedRow problem={problem} />
          ) : (
            <li>{project ? "This project's" : "Your"} agent settings have no further allow rules to import.</li>
          )}
        </ul>
        {leftOut}
      </Dialog>
    );
  }
  const save = (field: (name: string) => string) =>
    call("rules.save", { rules: rules.filter((_, index) => field(`rule${index}`)).map(({ rule }) => rule) }).then(
      onSaved,
    );
  return (
    <FormDialog title={title} submitLabel="Import" onSubmit={save} onClose={onClose}>
      <p className="dim">
        These will hold for every agent, in {project ? "this" : "every"} project. The agents' own files stay as they
        are.
      </p>
      <ul className="card rows rule-offers" aria-label="To import">
        {rules.map(({ rule, agent, file }, index) => (
          <li key={rule.kind + rule.pattern}>
            <label className="hstack" title={file}>
              <input type="checkbox" name={`rule${index}`} defaultChecked />
              <code className="grow">{visible(formatPath(rule.pattern, home))}</code>
              <span className="dim small">
                {kinds[rule.kind]}, from {agent}
              </span>
            </label>
          </li>
        ))}
      </ul>
      {leftOut}
    </FormDialog>
  );
}
