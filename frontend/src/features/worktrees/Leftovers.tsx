import { call, useOnline } from "../../api/client";
import type { Leftover } from "../../api/types.gen";
import { useQuery } from "../../api/useQuery";
import { hrefOf, useApp } from "../../state/app";
import { AwaitedRow } from "../../ui/Awaited";
import { Button } from "../../ui/Button";
import { showDialog } from "../../ui/dialogs";
import { FormDialog } from "../../ui/FormDialog";
import { formatPath } from "../../ui/format";
import { CodeText } from "../../ui/ProblemView";
import { Group, Row } from "../settings/Group";
import { titleOf } from "../sidebar/sections";
import "./worktrees.css";

export default function Leftovers() {
  const { data: leftovers, problem, reload } = useQuery("worktree.leftovers", {}, String(useOnline()));
  return (
    <Group
      title="Kept worktrees"
      about="When a thread is archived or deleted, its worktree stays if it holds work that is nowhere else."
    >
      {!leftovers && <AwaitedRow problem={problem} />}
      {leftovers?.length === 0 && <Row label={<span className="dim">None</span>} />}
      {leftovers?.map((left) => (
        <Entry key={left.worktree.root} left={left} onChange={reload} />
      ))}
    </Group>
  );
}

function Entry({ left, onChange }: { left: Leftover; onChange: () => void }) {
  const home = useApp((app) => app.home);
  const { worktree, thread, holds, fixed } = left;
  const held = holds ? `${fixed ? "It stays because" : "It holds"} ${holds.join("; ")}.` : "Nothing would be lost.";
  const label = (
    <>
      <b>{worktree.branch}</b>
      {thread && (
        <>
          {" · "}
          <a href={hrefOf({ thread: thread.id })}>{titleOf(thread)}</a>
        </>
      )}
    </>
  );
  const about = (
    <>
      <CodeText text={held} />
      <br />
      {formatPath(worktree.root, home)}
    </>
  );
  return (
    <Row label={label} about={about}>
      {!fixed && (
        <Button aria-label={`Remove ${worktree.branch}…`} onClick={() => askToRemove(left, onChange)}>
          Remove…
        </Button>
      )}
    </Row>
  );
}

function askToRemove({ worktree: { root, branch }, holds }: Leftover, onChange: () => void) {
  const remove = () => call("worktree.remove", { root, holds }).finally(onChange);
  showDialog((close) => (
    <FormDialog title="Remove this worktree?" submitLabel="Remove" danger onSubmit={remove} onClose={close}>
      <p>Its folder will be deleted for good. {holds && "It holds:"}</p>
      {holds && (
        <ul className="merge-list">
          {holds.map((held) => (
            <li key={held}>
              <CodeText text={held} />
            </li>
          ))}
        </ul>
      )}
      <p className="dim">
        <CodeText text={`What is committed on \`${branch}\` stays in the repository.`} />
      </p>
    </FormDialog>
  ));
}
