import { Download, History, SearchX, Unplug } from "lucide-react";
import { useEffect, useState } from "react";
import { call, useOnline } from "../../api/client";
import { download } from "../../api/download";
import type { CallFilter } from "../../api/types.gen";
import { useRoute } from "../../state/panes";
import { Button } from "../../ui/Button";
import { ProblemView } from "../../ui/ProblemView";
import { Spinner } from "../../ui/Spinner";
import { toastError } from "../../ui/toast";
import { Placeholder } from "../thread/Placeholder";
import { CallChart } from "./CallChart";
import { CallList } from "./CallList";
import { FilterBar, setFilters } from "./FilterBar";
import { isFiltered, noFilters, useFilter } from "./filters";
import { useCalls } from "./useCalls";
import { useSummary } from "./useSummary";
import { totalsOf } from "./words";
import "./ledger.css";

/** The tool calls that the route picks: a screen of its own, or a tab beside the route's thread. */
export default function Ledger() {
  const filter = useFilter();
  const summary = useSummary(filter);
  const totals = (
    <>
      <span className="ledger-totals dim truncate" role="status">
        {summary && totalsOf(summary)}
      </span>
      <ExportButton filter={filter} />
    </>
  );
  return (
    <div className="ledger" data-thread={!!filter.thread}>
      {!filter.thread && (
        <header className="view-header">
          <h1>Tool history</h1>
          {totals}
        </header>
      )}
      <FilterBar backends={summary?.backends ?? []} />
      {filter.thread && <div className="ledger-foreword hstack">{totals}</div>}
      <CallChart summary={summary} />
      <Matches filter={filter} />
    </div>
  );
}

function ExportButton({ filter }: { filter: CallFilter }) {
  const online = useOnline();
  return (
    <Button
      size="small"
      icon={Download}
      disabled={!online}
      onClick={() => call("history.export", filter).then(download).catch(toastError)}
    >
      Export CSV
    </Button>
  );
}

function Matches({ filter }: { filter: CallFilter }) {
  const { key, calls, next, refreshed, problem, loading, loadMore, reload } = useCalls(filter);
  const online = useOnline();
  const filtered = isFiltered(useRoute());
  // The answer to another filter is another list, which starts at its top.
  const [shown, setShown] = useState({ key, count: 0 });
  if (shown.key !== key) setShown({ key, count: shown.count + 1 });
  useEffect(() => {
    if (calls.length === 0) void loadMore();
  });

  if (problem) {
    return (
      <div className="ledger-problem">
        <ProblemView problem={problem} onRetry={reload} />
      </div>
    );
  }
  if (!online && (loading || (calls.length === 0 && next))) {
    return (
      <Placeholder icon={Unplug} title="The calls cannot be loaded now">
        <p className="dim">They show as soon as the server is back.</p>
      </Placeholder>
    );
  }
  if (calls.length > 0) return <CallList key={shown.count} calls={calls} refreshed={refreshed} onNearEnd={loadMore} />;
  if (loading || next) {
    return (
      <div className="thread-placeholder appears-late">
        <Spinner label="Loading the calls" />
      </div>
    );
  }
  return filtered ? (
    <Placeholder icon={SearchX} title="No call matches">
      <Button onClick={() => setFilters(noFilters)}>Clear the filters</Button>
    </Placeholder>
  ) : (
    <Placeholder icon={History} title="No tool calls yet">
      <p className="dim">Each command, read and edit shows here as it is made.</p>
    </Placeholder>
  );
}
