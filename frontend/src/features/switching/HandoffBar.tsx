import { ArrowRightLeft } from "lucide-react";
import { Suspense } from "react";
import { call } from "../../api/client";
import type { Settings, State, Thread } from "../../api/types.gen";
import { useQuery } from "../../api/useQuery";
import { useAgentLabel } from "../../state/app";
import { Button } from "../../ui/Button";
import { showDialog } from "../../ui/dialogs";
import { plural } from "../../ui/format";
import { lazy } from "../../ui/lazy";
import { toastError } from "../../ui/toast";
import { Listed } from "../palette/actions";
import "./switching.css";

const HandoffDialog = lazy(() => import("./HandoffDialog"));

interface Props {
  thread: Thread;
  state: State;
  settings: Settings;
}

/** Says, in the composer, that the next message goes with a handoff. */
export function HandoffBar({ thread, state, settings: { backend, model, mode } }: Props) {
  const switching = !!state.agent && state.agent !== backend;
  const running = thread.workingSince !== undefined;
  const settings = { backend, model, mode };
  const due = switching || (state.stale && !running);
  const query = useQuery("handoff.get", due ? { thread: thread.id, settings } : undefined, String(thread.updatedAt));
  const [from, to] = [useAgentLabel(state.agent ?? ""), useAgentLabel(backend)];
  if (!due || !(query.data?.goes || query.problem)) return null;

  const tasks = switching && !running ? (state.tasks?.filter(({ own }) => !own) ?? []) : [];
  const stopTasks = () => {
    for (const { id } of tasks) call("task.stop", { thread: thread.id, task: id }).catch(toastError);
  };
  const open = () =>
    showDialog((close) => (
      <Suspense>
        <HandoffDialog thread={thread.id} settings={settings} onChange={query.reload} onClose={close} />
      </Suspense>
    ));
  const what = query.data?.edited ? "your edited handoff" : "a handoff";
  return (
    <div className="composer-notice handoff-bar">
      <Listed actions={[{ label: "Review the handoff…", onSelect: open }]} />
      <ArrowRightLeft className={tasks.length > 0 ? "ask" : "dim"} />
      <span className="grow" role="status">
        {tasks.length > 0
          ? `${from} has ${plural(tasks.length, "background task")} to end before ${to} can take over.`
          : `${to} gets ${what} of ${query.data?.resumes ? "what it missed" : "this thread"} with your next message.`}
      </span>
      {tasks.length > 0 && (
        <Button size="small" onClick={stopTasks}>
          {tasks.length > 1 ? "Stop them" : "Stop it"}
        </Button>
      )}
      <Button size="small" onClick={open}>
        Read and edit
      </Button>
    </div>
  );
}
