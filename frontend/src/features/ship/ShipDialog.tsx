import { GitBranch, GitMerge, GitPullRequest, Upload } from "lucide-react";
import { useState } from "react";
import { call } from "../../api/client";
import type { ShipStatus, Thread } from "../../api/types.gen";
import { useQuery } from "../../api/useQuery";
import { useThread } from "../../state/thread";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { CodeText } from "../../ui/ProblemView";
import { Spinner } from "../../ui/Spinner";
import { toastError } from "../../ui/toast";
import { Pending } from "../timeline/Line";
import { askToMerge } from "../worktrees/actions";
import { CommitForm } from "./CommitForm";
import { Obstacle, Progress, Running } from "./Progress";
import { PullRequestView } from "./PullRequestBar";
import { PullRequestForm } from "./PullRequestForm";
import { usePullRequest } from "./usePullRequest";
import { type Shipping, type Step, useShipping } from "./useShipping";
import "./ship.css";

export interface FormProps {
  thread: Thread;
  status: ShipStatus;
  shipping: Shipping;
  busy: boolean;
  push: Step;
  reload: () => void;
}

export default function ShipDialog({ thread: opened, onClose }: { thread: Thread; onClose: () => void }) {
  const thread = useThread(opened.id, (data) => data.thread) ?? opened;
  const query = useQuery("ship.status", { thread: thread.id }, thread.status);
  const { data: status, reload } = query;
  const shipping = useShipping(reload);
  const watch = usePullRequest(thread.id);
  const [proposing, setProposing] = useState(false);
  /** Each commit outdates the status that it was made from, and begins a new form. */
  const [spent, setSpent] = useState<ShipStatus[]>([]);
  const mine = !!shipping.doing || !!shipping.asking;
  const push: Step = { doing: "Pushing", run: (hooks) => call("ship.push", { thread: thread.id, hooks }) };
  const elsewhere = !mine && !query.loading && !!status?.busy;
  const form = status && { thread, status, shipping, busy: mine || elsewhere, push, reload };
  const { pullRequest, problem } = watch.answer ?? {};

  return (
    <Dialog title={proposing ? "Open a pull request" : "Commit and push"} size="wide" onClose={onClose}>
      {!form && <Pending query={query} />}
      {form && (
        <Branch {...form} onPropose={proposing || isOpen(pullRequest?.state) ? undefined : () => setProposing(true)} />
      )}
      {form && !proposing && (
        <>
          {thread.workingSince && <p className="ask">The agent is still working, so files may change.</p>}
          {!status.files && !mine && shipping.done.length === 0 && <p className="dim">Nothing to commit.</p>}
          {!status.files && status.noCommit && (
            <Obstacle thread={thread.id} problem={status.noCommit} onRetry={reload} />
          )}
          {status.files && !spent.includes(status) && (
            <CommitForm key={spent.length} {...form} onCommitted={() => setSpent([...spent, status])} />
          )}
        </>
      )}
      {form && proposing && !watch.answer && <Spinner label="Asking GitHub" />}
      {proposing && problem && (
        <>
          <Obstacle thread={thread.id} problem={problem} onRetry={watch.refresh} />
          <div className="dialog-actions">
            <Button onClick={() => setProposing(false)}>Back</Button>
          </div>
        </>
      )}
      {form && proposing && watch.answer && !problem && (
        <PullRequestForm {...form} onBack={() => setProposing(false)} />
      )}
      {elsewhere && <Running thread={thread.id} doing="An earlier commit or push is under way" onCancel={reload} />}
      <Progress thread={thread.id} shipping={shipping} />
      <PullRequestView watch={watch} />
      {status?.hooksAllowed && !proposing && !mine && (
        <p className="hstack small dim">
          <span className="grow">Hooks that you allowed in this project run without asking.</span>
          <Button
            size="small"
            variant="ghost"
            onClick={() => call("ship.forgetHooks", { thread: thread.id }).then(reload, toastError)}
          >
            Ask again
          </Button>
        </p>
      )}
    </Dialog>
  );
}

function isOpen(state: string | undefined): boolean {
  return state === "open" || state === "draft";
}

function Branch({ thread, status, shipping, busy, push, onPropose }: FormProps & { onPropose?: () => void }) {
  const { branch, remote, published, ahead, behind, noPush } = status;
  const distance = [ahead > 0 && `${ahead} ahead`, behind > 0 && `${behind} behind`].filter(Boolean).join(", ");
  const standing = published
    ? distance
      ? `${distance} · ${remote}`
      : `up to date with ${remote}`
    : `not on ${remote} yet${distance && ` · ${distance}`}`;
  return (
    <section className="ship-branch" aria-label="Branch">
      <p className="hstack">
        <GitBranch className="dim" />
        <span className="grow">
          <b>{branch || "Detached HEAD"}</b>{" "}
          <span className="dim">{noPush ? <CodeText text={`${noPush.message} ${noPush.remedy}`} /> : standing}</span>
        </span>
      </p>
      {!noPush && (ahead > 0 || !published) && (
        <Button size="small" icon={Upload} disabled={busy} onClick={() => shipping.run(push)}>
          Push
        </Button>
      )}
      {thread.worktree && (
        <Button size="small" icon={GitMerge} disabled={busy} onClick={() => askToMerge(thread)}>
          Merge into {thread.worktree.base}…
        </Button>
      )}
      {!noPush && onPropose && (
        <Button size="small" icon={GitPullRequest} disabled={busy} onClick={onPropose}>
          Pull request…
        </Button>
      )}
    </section>
  );
}
