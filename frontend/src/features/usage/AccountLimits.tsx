import type { Limits } from "../../api/types.gen";
import { useAgentLabel } from "../../state/app";
import { formatAge } from "../../ui/format";
import { useNow } from "../../ui/useNow";
import { LimitBar, Payer } from "../composer/UsageMeter";

export function AccountLimits({ accounts }: { accounts: Limits[] }) {
  return (
    <section className="vstack" aria-label="Rate limits">
      <h2>Rate limits</h2>
      {accounts.length === 0 && (
        <p className="dim">No agent has reported any. They come with a subscription’s turns.</p>
      )}
      <div className="usage-accounts">
        {accounts.map((limits) => (
          <Windows key={JSON.stringify([limits.backend, limits.account])} limits={limits} />
        ))}
      </div>
    </section>
  );
}

function Windows({ limits: { backend, account, at, windows } }: { limits: Limits }) {
  const age = formatAge(useNow("minute") - at);
  return (
    <div className="card usage">
      <div className="hstack">
        <h3 className="grow">{useAgentLabel(backend)}</h3>
        <span className="dim small" title={new Date(at).toLocaleString()}>
          Reported {age === "now" ? "just now" : `${age} ago`}
        </span>
      </div>
      {windows.map((limit) => (
        <LimitBar key={limit.name} limit={limit} />
      ))}
      {account.label && <Payer account={account} />}
    </div>
  );
}
