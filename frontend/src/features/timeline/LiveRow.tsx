import { Hand, TriangleAlert, Unplug } from "lucide-react";
import type { ReactNode } from "react";
import { call, useOnline } from "../../api/client";
import type { Retry } from "../../api/types.gen";
import { useAgentLabel } from "../../state/app";
import { Button } from "../../ui/Button";
import { formatElapsed } from "../../ui/format";
import { Spinner } from "../../ui/Spinner";
import { toastError } from "../../ui/toast";
import { useNow } from "../../ui/useNow";
import { WaterfallButton } from "../waterfall/WaterfallButton";
import { Elapsed } from "./CallRow";
import { Line } from "./Line";
import { useFeed, useFeedData, useTaker } from "./scope";

/** What the running turn is doing. Only the words are announced, not the clocks. */
export function LiveRow({ turn }: { turn: number }) {
  const since = useFeedData(({ thread }) => thread?.workingSince);
  return (
    <div className="live">
      {since && (
        <div className="timed">
          <div>
            <Doing since={since} />
          </div>
          <WaterfallButton turn={turn} />
        </div>
      )}
    </div>
  );
}

function Doing({ since }: { since: number }) {
  const state = useFeedData(({ state }) => state);
  const online = useOnline();
  const taker = useTaker(state?.agents?.at(-1)?.backend);
  if (!online) return <Status icon={<Unplug />} words="Waiting for the server" />;
  if (state?.stopping) return <Status icon={<Spinner />} words="Stopping…" />;
  if (state?.requests?.some(({ detached }) => !detached)) return <Status icon={<Hand />} words="Waiting for you" />;
  if (state?.stalledSince) return <Stalled since={state.stalledSince} />;
  if (state?.retry) return <Retrying retry={state.retry} />;
  return (
    <Status icon={<Spinner />} words={taker ? `${taker} is working` : "Working"}>
      <Elapsed since={since} />
    </Status>
  );
}

function Status({ icon, words, children }: { icon: ReactNode; words: string; children?: ReactNode }) {
  return (
    <Line icon={icon} className="dim wraps">
      <span>
        <span role="status">{words}</span> {children}
      </span>
    </Line>
  );
}

function Retrying({ retry: { cause, attempt, maxAttempts, at = 0 } }: { retry: Retry }) {
  const left = at - useNow();
  const count = attempt ? ` · attempt ${attempt}${maxAttempts ? ` of ${maxAttempts}` : ""}` : "";
  return (
    <>
      <Line icon={<Spinner />} className="ask">
        {left >= 1000 ? `Retrying in ${formatElapsed(left)}` : "Retrying now"}
        {count}
      </Line>
      <p className="under-line dim" role="status">
        {cause}
      </p>
    </>
  );
}

function Stalled({ since }: { since: number }) {
  const feed = useFeed();
  const agent = useAgentLabel(useFeedData(({ state }) => state?.agents?.at(-1)?.backend ?? ""));
  const silence = useNow() - since;
  return (
    <>
      <Line icon={<TriangleAlert />} className="ask wraps">
        Nothing from {agent} for {formatElapsed(Math.max(silence, 1000))}
      </Line>
      <div className="under-line hstack">
        <p className="grow dim" role="status">
          It may be stuck. Keep waiting, or stop the turn and send a message to carry on.
        </p>
        <Button size="small" onClick={() => call("thread.stop", { thread: feed.id }).catch(toastError)}>
          Stop the turn
        </Button>
      </div>
    </>
  );
}
