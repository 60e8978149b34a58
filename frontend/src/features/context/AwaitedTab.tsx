import { Unplug } from "lucide-react";
import type { ReactNode } from "react";
import { useOnline } from "../../api/client";
import type { Query } from "../../api/useQuery";
import { Placeholder } from "../thread/Placeholder";
import { Pending } from "../timeline/Line";

/** Fills the tab while a query is loading, has failed or waits for the server. */
export function AwaitedTab({ query, children }: { query: Query<unknown>; children?: ReactNode }) {
  if (!useOnline()) {
    return (
      <Placeholder icon={Unplug} title="This cannot be loaded now">
        <p className="dim">It shows as soon as the server is back.</p>
      </Placeholder>
    );
  }
  return (
    <div className="context-section vstack">
      <Pending query={query} />
      <div>{children}</div>
    </div>
  );
}
