import type { ContextView } from "../../api/types.gen";
import { amendRoute } from "../../state/app";
import { formatCost, formatTokens } from "../../ui/format";
import { categories, type Share, sharesOf } from "./categories";

interface FillProps {
  tokens: number;
  /** 0 if it is not known. */
  window: number;
  shares: Share[];
  estimated?: boolean;
}

/** How much of the window is in use, and by what. */
export function Fill({ tokens, window, shares, estimated }: FillProps) {
  const whole = Math.max(window, tokens);
  return (
    <div>
      <p className="hstack">
        <span className="grow">
          <b>
            {estimated && "About "}
            {formatTokens(tokens)}
          </b>{" "}
          {window > 0 && `of ${formatTokens(window)} `}tokens
        </span>
        <span className="dim">{window > 0 ? `${Math.round((100 * tokens) / window)}%` : "Window unknown"}</span>
      </p>
      <div className="context-bar">
        {shares.map(({ category, tokens }) => (
          <div key={category} data-category={category} style={{ width: `${(100 * tokens) / whole}%` }} />
        ))}
      </div>
    </div>
  );
}

export function Breakdown({ view }: { view: ContextView }) {
  const { tokens, window = 0, counted, parts = [], steps = [], since } = view;
  const shares = sharesOf(parts);
  const before = steps.findLast((step) => step < since);
  return (
    <div className="context-section vstack">
      <Fill tokens={tokens} window={window} shares={shares} estimated={!counted} />
      <ul className="context-legend plain-list" aria-label="Tokens by category">
        {shares.map(({ category, tokens }) => (
          <li key={category} className="hstack">
            <span className="context-swatch" data-category={category} />
            <span className="grow truncate">{categories[category].all}</span>{" "}
            <span className="dim">~{formatTokens(tokens)}</span>
          </li>
        ))}
      </ul>
      <div className="dim small">
        <p>{view.model}</p>
        <p>{factsOf(view).join(" · ")}</p>
        <p>
          {counted
            ? "The total is the provider's count; ~ marks an estimate."
            : "The provider has not counted this; ~ marks an estimate."}
          {view.aside && " This request asks for a summary."}
        </p>
        {before && (
          <p>
            {shares.some(({ category }) => category === "summary")
              ? "This follows a compaction."
              : "This context began afresh."}{" "}
            <button type="button" className="accent" onClick={() => amendRoute({ step: String(before) })}>
              Show the step before that
            </button>
          </p>
        )}
      </div>
    </div>
  );
}

function factsOf({ usage, tokens, counted }: ContextView) {
  if (!usage || !counted) return [];
  const { cacheRead = 0, cacheWrite, output = 0 } = usage;
  return [
    cacheRead ? `${formatTokens(cacheRead)} from cache (${Math.floor((100 * cacheRead) / tokens)}%)` : "No cache hit",
    cacheWrite && `${formatTokens(cacheWrite)} written to cache`,
    `${formatTokens(output)} in the reply`,
    formatCost(usage),
  ].filter(Boolean);
}
