import { Download } from "lucide-react";
import { useMemo } from "react";
import { Virtualizer } from "virtua";
import { call } from "../../api/client";
import { download } from "../../api/download";
import { useQuery } from "../../api/useQuery";
import { IconButton } from "../../ui/Button";
import { CopyButton } from "../../ui/CopyButton";
import { formatBytes } from "../../ui/format";
import { toastError } from "../../ui/toast";
import { pieces } from "../richtext/ansi";
import { AwaitedTab } from "./AwaitedTab";
import { readable } from "./readable";

/** The body that was sent at a step: laid out for reading, and exact when copied or saved. */
export function Request({ thread, step }: { thread: string; step: number }) {
  const query = useQuery("context.request", { thread, step });
  if (query.loading || !query.data) return <AwaitedTab query={query} />;
  return (
    <Body body={query.data} save={() => call("context.export", { thread, step }).then(download).catch(toastError)} />
  );
}

function Body({ body, save }: { body: string; save: () => void }) {
  const { size, shown } = useMemo(() => ({ size: new Blob([body]).size, shown: pieces(readable(body)) }), [body]);
  return (
    <>
      <div className="context-heading hstack">
        <p className="grow dim small">{formatBytes(size)}, laid out for reading. A copy is exact.</p>
        <CopyButton label="Copy the exact request" text={body} />
        <IconButton icon={Download} label="Download the exact request" size="small" onClick={save} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard */}
      <section className="context-scroller context-request" aria-label="Request" tabIndex={0}>
        <Virtualizer data={shown}>{(piece, index) => <pre key={index}>{piece}</pre>}</Virtualizer>
      </section>
    </>
  );
}
