import { type ReactNode, useState } from "react";
import { Button } from "./Button";

/** The last row of a list's page. It gives way to its children, the next page, once they are asked for. */
export function MoreRows({ children }: { children: ReactNode }) {
  const [asked, setAsked] = useState(false);
  if (asked) return children;
  return (
    <li>
      <Button onClick={() => setAsked(true)}>Show more</Button>
    </li>
  );
}
