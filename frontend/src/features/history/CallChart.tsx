import type { CallSummary } from "../../api/types.gen";
import { BarChart, type Series } from "../../ui/BarChart";
import { setFilters } from "./FilterBar";
import { sum } from "./useSummary";
import { formatMoment, formatSpan, totalsOf } from "./words";

const series: Series[] = [
  { name: "Succeeded", tone: "accent" },
  { name: "Failed", tone: "bad" },
  { name: "Denied", tone: "ask" },
  { name: "Other", tone: "dim" },
];

/** Calls over time. Picking a bar narrows the filter to its time. */
export function CallChart({ summary }: { summary: CallSummary | undefined }) {
  const { bars = [], start = 0, width = 0, since = 0, until = 0, next } = summary ?? {};
  const beginning = (index: number) => start + index * width;
  const oldest = bars.findIndex((bar) => Object.values(bar).some(Boolean));
  function pick(index: number) {
    const end = beginning(index + 1);
    setFilters({ time: `${Math.max(since, beginning(index))}-${end > Date.now() ? end : Math.min(until, end)}` });
  }
  if (summary && oldest < 0) return null;
  return (
    <div className="ledger-chart">
      {summary && (
        <BarChart
          title={next ? `Calls, counted back to ${formatMoment(beginning(oldest), width)} only` : "Calls"}
          series={series}
          bars={bars.map((bar, index) => {
            const { ok, failed, denied, interrupted, running } = sum([bar]);
            return {
              label:
                width > 86_400_000
                  ? formatSpan(beginning(index), beginning(index + 1))
                  : formatMoment(beginning(index), width),
              values: [ok, failed, denied, interrupted + running],
              readout: totalsOf({ ...summary, bars: [bar], next: index <= oldest ? next : undefined }),
            };
          })}
          format={(count) => count.toLocaleString("en")}
          height={52}
          onPick={pick}
        />
      )}
    </div>
  );
}
