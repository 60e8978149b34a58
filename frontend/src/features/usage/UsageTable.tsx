import { useState } from "react";
import type { Usage } from "../../api/types.gen";
import { hrefOf, type Route, useApp } from "../../state/app";
import { paint } from "../../ui/BarChart";
import { Button } from "../../ui/Button";
import { formatTokens } from "../../ui/format";
import { cacheHitsOf, costOf, tokensOf } from "./sums";

interface Row {
  name: string;
  detail?: string;
  /** What narrows the screen to this row. */
  filter?: Route;
  usage: Usage;
}

const firstRows = 7;

/** Each row has a bar for its cost, or for its tokens if nothing has a price. */
export function UsageTable({ by, rows }: { by: string; rows: Row[] }) {
  const route = useApp((app) => app.route);
  const [whole, setWhole] = useState(false);
  const sizeOf = rows.some(({ usage }) => usage.costUsd) ? (usage: Usage) => usage.costUsd ?? 0 : tokensOf;
  const largest = Math.max(...rows.map(({ usage }) => sizeOf(usage)));
  return (
    <div>
      <table className="usage-table" aria-label={`By ${by}`}>
        <thead>
          <tr>
            <th>By {by}</th>
            <td className="usage-wide" />
            <th>Cost</th>
            <th>Tokens</th>
            <th className="usage-wide">Output</th>
            <th>Cache hits</th>
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, whole ? undefined : firstRows).map(({ name, detail, filter, usage }) => (
            <tr key={JSON.stringify([name, filter])}>
              <th scope="row">
                {filter ? <a href={hrefOf({ ...route, ...filter })}>{name}</a> : name}{" "}
                {detail && <span className="dim small">{detail}</span>}
              </th>
              <td className="usage-wide">
                <i style={{ ...paint("accent"), width: `${(100 * sizeOf(usage)) / largest}%` }} />
              </td>
              <td>{costOf(usage)}</td>
              <td>{formatTokens(tokensOf(usage))}</td>
              <td className="usage-wide">{formatTokens(usage.output ?? 0)}</td>
              <td>{cacheHitsOf(usage)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > firstRows && (
        <Button variant="ghost" size="small" className="usage-more" onClick={() => setWhole(!whole)}>
          {whole ? "Show fewer" : `Show ${rows.length - firstRows} more`}
        </Button>
      )}
    </div>
  );
}
