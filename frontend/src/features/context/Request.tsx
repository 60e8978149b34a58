import { Download } from "lucide-react";
import { useMemo } from "react";
import { Virtualizer } from "virtua";
import { useQuery } from "../../api/useQuery";
import { IconButton } from "../../ui/Button";
import { CopyButton } from "../../ui/CopyButton";
import { formatBytes } from "../../ui/format";
import { pieces } from "../richtext/ansi";
import { Awaited } from "./Awaited";
import { readable } from "./readable";

/** The body that was sent at a step: laid out for reading, and exact when copied or saved. */
export function Request({ thread, step }: { thread: string; step: number }) {
  const query = useQuery("context.request", { thread, step });
  if (query.loading || !query.data) return <Awaited query={query} />;
  return <Body body={query.data} name={`request-${thread}-${step}.json`} />;
}

function Body({ body, name }: { body: string; name: string }) {
  const { file, shown } = useMemo(
    () => ({ file: new File([body], name, { type: "application/json" }), shown: pieces(readable(body)) }),
    [body, name],
  );
  return (
    <>
      <div className="context-heading hstack">
        <p className="grow dim small">{formatBytes(file.size)}, laid out for reading. A copy is exact.</p>
        <CopyButton label="Copy the exact request" text={body} />
        <IconButton icon={Download} label="Download the exact request" size="small" onClick={() => download(file)} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard */}
      <section className="context-scroller context-request" aria-label="Request" tabIndex={0}>
        <Virtualizer data={shown}>{(piece, index) => <pre key={index}>{piece}</pre>}</Virtualizer>
      </section>
    </>
  );
}

function download(file: File) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
