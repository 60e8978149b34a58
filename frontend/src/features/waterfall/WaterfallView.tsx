import { useEffect } from "react";
import { VList } from "virtua";
import type { Span, Waterfall } from "../../api/types.gen";
import { useQuery } from "../../api/useQuery";
import { openItem } from "../../state/thread";
import { Legend, paint } from "../../ui/BarChart";
import { formatDuration } from "../../ui/format";
import { AwaitedTab } from "../context/AwaitedTab";
import { visible } from "../richtext/visible";
import { objectOf, outcomeOf, verbOf } from "../timeline/callWords";

interface Props {
  thread: string;
  turn: number;
  shorten: (path: string) => string;
  onLeave: () => void;
}

const tones = { model: "accent", tool: "blue", user: "ask" } as const;
const requests = { approval: "Approval", question: "Question", plan: "Plan" };
const rowHeight = 26;

export default function WaterfallView({ thread, turn, shorten, onLeave }: Props) {
  const query = useQuery("turn.waterfall", { thread, turn });
  const { data, reload } = query;
  useEffect(() => {
    if (!data?.running) return;
    const timer = setTimeout(reload, 1000);
    return () => clearTimeout(timer);
  }, [data, reload]);
  if (!data) return <AwaitedTab query={query} />;

  const { spans = [] } = data;
  const depths = new Map<number | undefined, number>();
  for (const { kind, item, parent } of spans) if (kind === "tool") depths.set(item, (depths.get(parent) ?? 0) + 1);
  function open(item: number) {
    onLeave();
    openItem(thread, item);
  }
  return (
    <>
      <Totals waterfall={data} />
      <VList
        className="waterfall"
        style={{ height: `min(${spans.length * rowHeight}px, 80vh - 170px)` }}
        role="group"
        aria-label="Spans"
        tabIndex={0}
        data={spans}
        itemSize={rowHeight}
      >
        {(span, index) => {
          const { item, parent } = span;
          const cells = <Cells span={span} whole={data} depth={depths.get(parent) ?? 0} shorten={shorten} />;
          return item ? (
            <button key={index} type="button" className="waterfall-row" onClick={() => open(item)}>
              {cells}
            </button>
          ) : (
            <div key={index} className="waterfall-row">
              {cells}
            </div>
          );
        }}
      </VList>
    </>
  );
}

function Totals({ waterfall: { from, to, running, modelMs, toolsMs, userMs } }: { waterfall: Waterfall }) {
  const totals = [
    { name: "Model", tone: tones.model, ms: modelMs },
    { name: "Tools", tone: tones.tool, ms: toolsMs },
    { name: "Waiting for you", tone: tones.user, ms: userMs },
  ];
  return (
    <div className="waterfall-totals">
      <b>
        {formatDuration(to - from)} {running ? "so far" : "in all"}
      </b>
      <Legend series={totals.map(({ name, tone, ms }) => ({ name: `${name} ${formatDuration(ms)}`, tone }))} />
      <div>
        {totals.map(({ name, tone, ms }) => ms > 0 && <i key={name} style={{ ...paint(tone), flexGrow: ms }} />)}
      </div>
    </div>
  );
}

function Cells({
  span,
  whole,
  depth,
  shorten,
}: { span: Span; whole: Waterfall; depth: number } & Pick<Props, "shorten">) {
  const { kind, from, to, title = "", tool, name = "", outcome = "ok", request, backgroundAt } = span;
  const call = tool && { kind: tool, name, title, outcome };
  const verb = request ? requests[request] : call ? verbOf(call) : "Model";
  const object = call ? objectOf(call, shorten) : title;
  const ending = kind === "tool" && call && outcomeOf(call);
  const percent = (ms: number) => `${(100 * ms) / Math.max(1, whole.to - whole.from)}%`;
  const color = paint(tool === "agent" && kind === "tool" ? "dim" : tones[kind as keyof typeof tones]);
  const bar = (from: number, to: number) => ({ ...color, left: percent(from - whole.from), width: percent(to - from) });
  return (
    <>
      <span className="hstack" style={{ paddingLeft: 14 * depth }} title={object}>
        <span className="waterfall-verb">{verb}</span>{" "}
        <span className={call ? "truncate mono" : "truncate dim"}>{visible(object)}</span>{" "}
        {ending && <span className={outcome === "failed" ? "bad" : "dim"}>{ending}</span>}{" "}
        {backgroundAt && <span className="dim small">background</span>}
      </span>
      <span className="waterfall-track" title={`From ${formatDuration(from - whole.from)}`}>
        {backgroundAt && <i data-background style={bar(backgroundAt, to)} />}
        {backgroundAt !== from && <i style={bar(from, backgroundAt ?? to)} />}
      </span>{" "}
      <span className="dim">{formatDuration(to - from)}</span>
    </>
  );
}
