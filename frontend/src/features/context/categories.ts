import type { ContextPart } from "../../api/types.gen";

export type Category = ContextPart["category"];

/** What all parts of a category are called, and what one is. */
export const categories: Record<Category, { all: string; one: string }> = {
  system: { all: "System prompt", one: "System prompt" },
  tools: { all: "Tools", one: "Tool" },
  notes: { all: "Instructions", one: "Note" },
  summary: { all: "Summary", one: "Summary" },
  user: { all: "Your messages", one: "You" },
  replies: { all: "Replies", one: "Reply" },
  reasoning: { all: "Reasoning", one: "Reasoning" },
  calls: { all: "Calls", one: "Call" },
  results: { all: "Results", one: "Result" },
};

export interface Share {
  category: Category;
  tokens: number;
}

/** The tokens of each category that has a part. */
export function sharesOf(parts: ContextPart[]): Share[] {
  return (Object.keys(categories) as Category[]).flatMap((category) => {
    const own = parts.filter((part) => part.category === category);
    return own.length > 0 ? { category, tokens: own.reduce((sum, { tokens }) => sum + tokens, 0) } : [];
  });
}

/** A part's name. A note's label says it all. */
export function nameOf({ category, name }: ContextPart): string {
  const { one } = categories[category];
  if (!name) return one;
  return category === "notes" || category === "summary" ? name : `${one} ${name}`;
}
