import type { ModelFacts } from "../../api/types.gen";
import { formatTokens } from "../../ui/format";

/** What is known of a model, in one line. */
export function summaryOf({ window, maxOutput, textTools, images, reasons, price }: ModelFacts, unpriced = ""): string {
  const either = (flag: boolean | undefined, yes: string, no: string) => flag !== undefined && (flag ? yes : no);
  const dollars = (amount: number) => `$${Number(amount.toPrecision(4))}`;
  const cost = price?.input || price?.output;
  return [
    window && `${formatTokens(window)} context`,
    maxOutput && `${formatTokens(maxOutput)} output`,
    either(textTools, "tools as text", "tool API"),
    either(images, "images", "no images"),
    either(reasons, "reasons", "no reasoning"),
    cost ? `${dollars(price.input)} in, ${dollars(price.output)} out per 1M tokens` : price ? "free" : unpriced,
  ]
    .filter(Boolean)
    .join(" · ");
}
