import { type FormEvent, useState } from "react";
import { call } from "../../api/client";
import type { HookChoice, HookReview, MergePreview, Thread } from "../../api/types.gen";
import { useQuery } from "../../api/useQuery";
import { navigate } from "../../state/app";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { fieldsOf } from "../../ui/FormDialog";
import { plural } from "../../ui/format";
import { CodeText, ProblemView } from "../../ui/ProblemView";
import { SelectField } from "../../ui/SelectField";
import { Spinner } from "../../ui/Spinner";
import { LinesField } from "../../ui/TextField";
import { toast } from "../../ui/toast";
import { useAction } from "../../ui/useAction";
import { openShip } from "../ship/open";
import { ReviewHooks } from "../ship/ReviewHooks";
import { archiveThread } from "../sidebar/threadActions";
import "./worktrees.css";

const ways = { merge: "Merge: keep each commit", squash: "Squash: make one commit of them" };

export default function MergeDialog({ thread, onClose }: { thread: Thread; onClose: () => void }) {
  const { data: preview, problem: unread, loading, reload } = useQuery("worktree.mergePreview", { thread: thread.id });
  const { busy, problem: refused, run, reset } = useAction();
  const [squash, setSquash] = useState(false);
  const [conflicts, setConflicts] = useState<string[]>();
  const [asking, setAsking] = useState<{ review: HookReview; message: string }>();
  const { base = thread.worktree?.base, commits = [], uncommitted = [] } = preview ?? {};
  const problem = refused ?? unread ?? preview?.problem;

  async function merge(message: string, hooks?: HookChoice) {
    const leaveUncommitted = uncommitted.length > 0;
    const result = await call("worktree.merge", { thread: thread.id, squash, message, leaveUncommitted, hooks });
    setConflicts(result.conflicts);
    if (result.review) return setAsking({ review: result.review, message });
    if (result.conflicts) return;
    onClose();
    toast(`Merged into \`${base}\``, { action: { label: "Archive the thread", run: () => archiveThread(thread) } });
  }

  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const message = fieldsOf(event.currentTarget)("message");
    void run(() => merge(message));
  }

  function answer(choice?: HookChoice) {
    setAsking(undefined);
    if (asking && choice) void run(() => merge(asking.message, choice));
  }

  async function askAgent(files: string[]) {
    const text = `Merging this branch into \`${base}\` conflicts in:\n${files.map((file) => `- ${file}`).join("\n")}\n\nMerge \`${base}\` into this branch, here in the worktree. Resolve the conflicts so that the intent of both sides is kept, and commit the result.`;
    await call("thread.send", { thread: thread.id, text });
    onClose();
    navigate({ thread: thread.id });
  }

  function checkAgain() {
    reset();
    reload();
  }

  return (
    <Dialog title={`Merge into ${base}`} onClose={onClose}>
      <form className="vstack" onSubmit={submit}>
        {!preview && loading && <Spinner label="Comparing the branches" />}
        {preview && <Summary preview={preview} />}
        {commits.length > 0 && !conflicts && (
          <SelectField label="How" options={ways} onChoose={(way) => setSquash(way === "squash")} />
        )}
        {squash && !conflicts && (
          <LinesField
            label="Commit message"
            name="message"
            rows={3}
            required
            defaultValue={commits.length === 1 ? commits[0] : thread.title}
          />
        )}
        {conflicts && (
          <ProblemView
            problem={{
              code: "conflict",
              message: `Both branches changed ${plural(conflicts.length, "file")} in ways that conflict. Nothing was merged, and your checkout is as it was.`,
              remedy: `Merge \`${base}\` into the worktree and resolve it there, then merge again.`,
              detail: conflicts.join("\n"),
            }}
          />
        )}
        {problem && (
          <ProblemView problem={problem}>
            <Button size="small" disabled={loading} onClick={checkAgain}>
              Check again
            </Button>
          </ProblemView>
        )}
        {asking ? (
          <ReviewHooks review={asking.review} answer={answer} />
        ) : (
          <div className="dialog-actions">
            <Button onClick={onClose}>Cancel</Button>
            {uncommitted.length > 0 && !conflicts && (
              <Button
                variant={commits.length > 0 ? "outline" : "primary"}
                disabled={busy}
                onClick={() => openShip(thread)}
              >
                Commit…
              </Button>
            )}
            {conflicts ? (
              <Button variant="primary" disabled={busy} onClick={() => run(() => askAgent(conflicts))}>
                Ask the agent to resolve it
              </Button>
            ) : (
              (commits.length > 0 || uncommitted.length === 0) && (
                <Button type="submit" variant="primary" disabled={busy || commits.length === 0 || !!preview?.problem}>
                  {busy ? "Merging…" : uncommitted.length > 0 ? "Merge the commits only" : "Merge"}
                </Button>
              )
            )}
          </div>
        )}
      </form>
    </Dialog>
  );
}

function Summary({ preview: { branch, base, commits = [], uncommitted = [] } }: { preview: MergePreview }) {
  const count = commits.length > 0 ? plural(commits.length, "commit") : "no commit";
  return (
    <>
      <p>
        <CodeText text={`\`${branch}\` has ${count} that \`${base}\` lacks.`} />
      </p>
      <FirstFew entries={commits} />
      {uncommitted.length > 0 && (
        <p>
          <span className="ask">Changes to {plural(uncommitted.length, "file")} are not committed.</span> They stay in
          the worktree unless you commit them first.
        </p>
      )}
      <FirstFew entries={uncommitted} />
    </>
  );
}

function FirstFew({ entries }: { entries: string[] }) {
  const most = 5;
  if (entries.length === 0) return null;
  return (
    <ul className="merge-list dim">
      {entries.slice(0, most).map((entry, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: subjects may repeat, and rows hold no state
        <li key={index} className="truncate">
          {entry}
        </li>
      ))}
      {entries.length > most && <li>and {entries.length - most} more</li>}
    </ul>
  );
}
