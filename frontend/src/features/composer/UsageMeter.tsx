import { CreditCard, Eye } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Account, Limit, State, Usage } from "../../api/types.gen";
import { Button } from "../../ui/Button";
import { formatCost, formatElapsed, formatMoney, formatTokens } from "../../ui/format";
import { Popover } from "../../ui/Popover";
import { useNow } from "../../ui/useNow";
import "./usage.css";

const nearlyFull = 85;

/** Who pays, what the thread has cost and how full its context is, with the details behind a click. */
export function UsageMeter({ state, account }: { state: State | undefined; account: Account | undefined }) {
  const { used = 0, window = 0 } = state?.context ?? {};
  const percent = window > 0 ? Math.min(100, Math.round((100 * used) / window)) : undefined;
  const cost = state && formatCost(state.usage);
  if (!account && !cost && used === 0) return null;
  return (
    <Popover
      label="Usage"
      placement="top-end"
      trigger={(props) => (
        <Button {...props} variant="ghost" size="small" className="usage-line" title="Context, cost and account">
          <span className="visually-hidden">Usage:</span>
          {account && (
            <span className="usage-fact usage-account">
              <CreditCard size={13} />
              <span className="truncate">{account.label}</span>
            </span>
          )}
          {cost && <span>{cost}</span>}
          {state?.limits?.map((limit) => (
            <LimitWarning key={limit.name} limit={limit} />
          ))}
          {percent === undefined ? (
            // A harness may name its window only when a turn ends.
            used > 0 && <span>{formatTokens(used)} tokens of context</span>
          ) : (
            <span className={percent >= nearlyFull ? "usage-fact ask" : "usage-fact"}>
              <Ring percent={percent} />
              {percent}% context
            </span>
          )}
        </Button>
      )}
    >
      {() => (
        <div className="usage">
          {used > 0 && (
            <Bar name="Context" percent={percent}>
              {formatTokens(used)} {window > 0 && `of ${formatTokens(window)} `}tokens
            </Bar>
          )}
          {state && <Spending usage={state.usage} />}
          {state?.limits?.map((limit) => (
            <LimitBar key={limit.name} limit={limit} />
          ))}
          {account && <Payer account={account} />}
        </div>
      )}
    </Popover>
  );
}

function Ring({ percent }: { percent: number }) {
  return (
    <svg className="usage-ring" viewBox="0 0 16 16" aria-hidden="true">
      <circle cx="8" cy="8" r="6" />
      <circle cx="8" cy="8" r="6" pathLength="100" strokeDasharray={`${percent} 100`} />
    </svg>
  );
}

function Row({ name, children }: { name: string; children: ReactNode }) {
  return (
    <p className="hstack">
      <span className="grow dim">{name}</span> <span>{children}</span>
    </p>
  );
}

function Bar({ name, percent, children }: { name: string; percent: number | undefined; children: ReactNode }) {
  return (
    <div>
      <Row name={name}>{children}</Row>
      {percent !== undefined && (
        <div className={percent >= nearlyFull ? "usage-bar ask" : "usage-bar accent"}>
          <div style={{ width: `${percent}%` }} />
        </div>
      )}
    </div>
  );
}

function Spending({ usage }: { usage: Usage }) {
  const { input, cacheRead, cacheWrite, output, costUsd, estimated, unpriced } = usage;
  const counts = { Input: input, "Read from cache": cacheRead, "Written to cache": cacheWrite, Output: output };
  if (!input && !output) return null;
  return (
    <div>
      {Object.entries(counts).map(
        ([name, count]) =>
          !!count && (
            <Row key={name} name={name}>
              {formatTokens(count)}
            </Row>
          ),
      )}
      <Row name={estimated && costUsd ? "Estimated cost" : "Cost"}>
        {costUsd ? formatMoney(costUsd) : estimated && !unpriced ? "Free" : "Unknown"}
      </Row>
      {estimated && !!costUsd && <p className="dim small">Worked out from list prices; your bill may differ.</p>}
      {unpriced && <p className="dim small">Tokens of a model with no known price are left out.</p>}
    </div>
  );
}

function hasReset({ resetsAt }: Limit, now: number): boolean {
  return resetsAt !== undefined && resetsAt <= now;
}

function LimitWarning({ limit }: { limit: Limit }) {
  const now = useNow("minute");
  if (limit.usedPercent < nearlyFull || hasReset(limit, now)) return null;
  return (
    <span className="ask">
      {Math.round(limit.usedPercent)}% of limit ({limit.name})
    </span>
  );
}

export function LimitBar({ limit }: { limit: Limit }) {
  const { name, usedPercent, resetsAt } = limit;
  const now = useNow("minute");
  const past = hasReset(limit, now);
  return (
    <Bar name={`Limit: ${name}`} percent={past ? 0 : usedPercent}>
      {past ? "Reset since the last turn" : `${Math.round(usedPercent)}% used`}
      {resetsAt !== undefined && !past && <span className="dim"> · resets in {formatElapsed(resetsAt - now)}</span>}
    </Bar>
  );
}

export function Payer({ account: { label, address } }: { account: Account }) {
  const [shown, setShown] = useState(false);
  return (
    <div className="usage-payer">
      <Row name="Paid by">{label}</Row>
      {address && (
        <Button variant="ghost" size="small" icon={shown ? undefined : Eye} onClick={() => setShown(!shown)}>
          <span className="truncate">{shown ? address : "Show account"}</span>
        </Button>
      )}
    </div>
  );
}
