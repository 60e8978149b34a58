import { Hand } from "lucide-react";
import { useState } from "react";
import type { CallEntry } from "../../api/types.gen";
import { useQuery } from "../../api/useQuery";
import { hrefOf, useApp } from "../../state/app";
import { useRoute } from "../../state/panes";
import { Button } from "../../ui/Button";
import { CopyButton } from "../../ui/CopyButton";
import { formatDuration } from "../../ui/format";
import { DiffStat } from "../richtext/Diff";
import { Output } from "../richtext/Output";
import { visible } from "../richtext/visible";
import { titleOf } from "../sidebar/sections";
import { useTabWidth } from "../thread/tabWidth";
import { CallContent } from "../timeline/CallDetails";
import { Elapsed, outcomeIcons, outcomeTones } from "../timeline/CallRow";
import { objectLine, outcomeOf, verbOf } from "../timeline/callWords";
import { Pending } from "../timeline/Line";
import { indented } from "../timeline/Markers";
import { useShortenIn } from "../timeline/scope";
import { deciders, formatMoment, useCallerLabel } from "./words";

interface LedgerRowProps {
  row: CallEntry;
  open: boolean;
  /** The row that Tab reaches. */
  current: boolean;
  onToggle: () => void;
  onFocus: () => void;
}

export function LedgerRow({ row, open, current, onToggle, onFocus }: LedgerRowProps) {
  const shorten = useShortenIn(row.workspace);
  const labelOf = useCallerLabel();
  const asking = useAwaitsApproval(row);
  const { call, at, parent } = row.item;
  if (!call) return null;
  const { outcome, decidedBy, reason, rule } = call;
  const grounds = rule ?? ((decidedBy === "rule" || decidedBy === "reviewer" || outcome === "denied") && reason);
  const ending = outcomeOf(call) ?? (outcome === "running" ? "running" : !call.diffs && "ok");
  return (
    <div className="ledger-row" data-open={open}>
      <button
        type="button"
        className="ledger-line"
        data-id={row.id}
        aria-expanded={open}
        tabIndex={current ? 0 : -1}
        onClick={onToggle}
        onFocus={onFocus}
      >
        <span className="ledger-time dim">{formatMoment(at)}</span>{" "}
        <span className="ledger-call">
          {row.item.cut && <span className="dim">Rewound · </span>}
          <b>{verbOf(call)}</b>{" "}
          <span className={call.kind === "agent" ? "" : "mono"}>{visible(objectLine(call, shorten))}</span>
        </span>{" "}
        <span className={`ledger-outcome ${asking ? "ask" : (outcomeTones[outcome] ?? "")}`}>
          <span aria-hidden="true">{asking ? <Hand /> : outcomeIcons[outcome]}</span>
          {asking ? "asks you" : ending || <DiffStat files={call.diffs ?? []} />}
        </span>{" "}
        <span className="ledger-took dim">
          {outcome === "running" ? <Elapsed since={at} /> : call.durationMs && formatDuration(call.durationMs)}
        </span>{" "}
        <span className="ledger-decider dim" title={rule ?? reason}>
          {decidedBy && (deciders[decidedBy] ?? decidedBy)}
          {grounds && `: ${grounds.slice(0, 100).replaceAll("`", "")}`}
        </span>{" "}
        <span className="ledger-agent">
          {labelOf(row.backend)}
          {parent && <span className="dim"> subagent</span>}
        </span>{" "}
        <span className="ledger-thread">{titleOf({ title: row.threadTitle })}</span>
      </button>
      {open && <Details row={row} />}
    </div>
  );
}

/** A call is stored as running from the moment that it is proposed. */
function useAwaitsApproval({ thread, item }: CallEntry): boolean {
  const open = useApp((app) => item.call?.outcome === "running" && app.threads[thread]?.requests);
  const { data } = useQuery("inbox.list", open ? {} : undefined, `${open}`);
  return (
    !!open &&
    !item.call?.decidedBy &&
    !!data?.some((each) => each.thread.id === thread && each.request.item === item.seq)
  );
}

function Details({ row: { thread, workspace, item } }: { row: CallEntry }) {
  const route = useRoute();
  const changes = useApp((app) => (item.call?.outcome === "running" ? app.callChanges : item.call?.outcome));
  const query = useQuery("thread.item", { thread, seq: item.seq }, `${changes}`);
  const [rawShown, setRawShown] = useState(false);
  // A tab that would cover the thread makes way for it.
  const beside = !useTabWidth().narrow && route.thread;
  const { call, raw } = query.data ?? {};
  return (
    <div className="ledger-details">
      {call ? (
        <CallContent thread={thread} call={call} at={item.at} workspace={workspace} withReport />
      ) : (
        <Pending query={query} />
      )}
      <div className="hstack">
        {item.cut && <span className="dim">This call ran, but its turn was rewound.</span>}
        <a href={hrefOf({ ...(beside && route), thread, item: item.cut ? undefined : `${item.seq}` })}>
          {item.cut ? "Open the thread" : "Open in thread"}
        </a>
        {raw && (
          <Button variant="ghost" size="small" aria-expanded={rawShown} onClick={() => setRawShown(!rawShown)}>
            Raw event
          </Button>
        )}
        {call && call.kind !== "shell" && <CopyButton label="Copy the input" text={call.input || call.title} />}
      </div>
      {raw && rawShown && <Output text={indented(raw)} from="start" />}
    </div>
  );
}
