import { ChartColumn } from "lucide-react";
import { useQuery } from "../../api/useQuery";
import { hrefOf, useApp } from "../../state/app";
import { formatCost } from "../../ui/format";
import { useNow } from "../../ui/useNow";
import { midnight } from "./periods";

/** The way to the Usage screen, with what today has cost. */
export function TodayLink() {
  const current = useApp((app) => app.route.view === "usage");
  const version = useApp((app) => app.usageVersion);
  const now = useNow("minute");
  const { data } = useQuery("usage.sum", { edges: [midnight(now), midnight(now, 1)] }, `${version}`);
  const cost = formatCost(data?.periods[0] ?? {});
  return (
    <a className="sidebar-link" href={hrefOf({ view: "usage" })} aria-current={current && "page"}>
      <ChartColumn />
      <span className="grow">Usage</span> {cost && <span className="small">Today {cost}</span>}
    </a>
  );
}
