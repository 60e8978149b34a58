import type { Budget, BudgetKind, BudgetPeriod, Budgets } from "../../api/types.gen";
import { formatElapsed, formatMoney, formatTokens } from "../../ui/format";
import "./budgets.css";

const kinds: { kind: BudgetKind; label: string; format: (amount: number) => string }[] = [
  { kind: "money", label: "Dollars", format: formatMoney },
  { kind: "tokens", label: "Tokens", format: formatTokens },
  { kind: "steps", label: "Steps", format: String },
  { kind: "time", label: "Minutes", format: (minutes) => formatElapsed(minutes * 60_000) },
];
const periods: BudgetPeriod[] = ["turn", "thread", "day"];
/** The field that a dialog opens on, unless a limit is proposed. */
const start: Budget = { kind: "money", per: "thread", limit: 0 };

/** Reads the table's fields. An empty one sets nothing. */
export function budgetsOf(field: (name: string) => string): Budget[] {
  return kinds.flatMap(({ kind }) =>
    periods.flatMap((per) => (field(`${kind}-${per}`) ? [{ kind, per, limit: Number(field(`${kind}-${per}`)) }] : [])),
  );
}

interface Props {
  budgets: Budgets;
  /** The periods for which what has been used is shown. */
  metered: BudgetPeriod[];
  /** A limit to start on, in place of the saved one. */
  proposed?: Budget;
}

/** The fields of a form: a limit for each kind and period. */
export function BudgetTable({ budgets: { own = [], inherited = [], spent = {} }, metered, proposed }: Props) {
  return (
    <table className="budgets">
      <thead>
        <tr>
          <td />
          {periods.map((per) => (
            <th key={per} scope="col">
              Per {per}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {kinds.map(({ kind, label, format }) => (
          <tr key={kind}>
            <th scope="row">{label}</th>
            {periods.map((per) => {
              const here = (budget?: Budget) => budget?.kind === kind && budget.per === per;
              const limit = [...own, ...inherited].find(here)?.limit;
              const used = spent[per]?.[kind] ?? 0;
              const tone = !limit || used < 0.8 * limit ? "dim" : used < limit ? "ask" : "bad";
              return (
                <td key={per}>
                  <input
                    className="field"
                    type="number"
                    min={0}
                    step={kind === "money" || kind === "time" ? "any" : 1}
                    name={`${kind}-${per}`}
                    aria-label={`${label} per ${per}`}
                    placeholder={String(inherited.find(here)?.limit || "No limit")}
                    defaultValue={[proposed, ...own].find(here)?.limit}
                    data-autofocus={here(proposed ?? start) || undefined}
                  />
                  {metered.includes(per) && <p className={`small ${tone}`}>{format(used)} used</p>}
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
