import { Layers } from "lucide-react";
import type { Thread } from "../../api/types.gen";
import { amendRoute, useAgent, useAgentLabel } from "../../state/app";
import { useRoute } from "../../state/panes";
import { useThread } from "../../state/thread";
import { Button } from "../../ui/Button";
import { Placeholder } from "../thread/Placeholder";
import { AwaitedTab } from "./AwaitedTab";
import { Breakdown, Fill } from "./Breakdown";
import { Parts } from "./Parts";
import { Request } from "./Request";
import { StepBar } from "./StepBar";
import { useView } from "./useView";
import "./context.css";

export default function ContextTab({ thread }: { thread: Thread }) {
  return useAgent(thread.settings.backend)?.traits.builtIn ? <Journal id={thread.id} /> : <Elsewhere thread={thread} />;
}

function Elsewhere({ thread }: { thread: Thread }) {
  const label = useAgentLabel(thread.settings.backend);
  const { used = 0, window = 0 } = useThread(thread.id, ({ state }) => state?.context) ?? {};
  return (
    <div className="context-section vstack">
      {used > 0 && <Fill tokens={used} window={window} shares={[{ category: "results", tokens: used }]} />}
      <p className="dim">
        {label} keeps its own context, so Reins cannot show what its model is sent.
        {used === 0 && " How full it is shows here once it has answered."}
      </p>
    </div>
  );
}

function Journal({ id }: { id: string }) {
  const route = useRoute();
  const step = Number(route.step) || undefined;
  const show = route.show;
  const query = useView(id, step);
  const view = query.data;
  const outdated = useThread(id, ({ state, thread }) => state?.stale && thread?.workingSince === undefined);
  if (!view) {
    return (
      <AwaitedTab query={query}>
        {query.problem && step && (
          <Button size="small" onClick={() => amendRoute({ step: undefined })}>
            Show the latest step
          </Button>
        )}
      </AwaitedTab>
    );
  }
  if (view.at === 0) {
    return (
      <Placeholder icon={Layers} title="Nothing has been sent yet">
        <p className="dim">What the model is sent shows here from the first message on.</p>
      </Placeholder>
    );
  }
  return (
    <>
      <StepBar view={view} step={step} />
      {view.subagent && (
        <p className="context-section dim">This is a subagent’s own context. Latest goes back to the main agent’s.</p>
      )}
      {outdated && (
        <p className="context-section dim">
          This was sent earlier. The next message begins a new context, with a handoff.
        </p>
      )}
      {show === "request" && view.steps?.includes(view.at) ? (
        <Request thread={id} step={view.at} />
      ) : (
        <Parts key={view.since} thread={id} view={view}>
          <Breakdown view={view} />
        </Parts>
      )}
    </>
  );
}
