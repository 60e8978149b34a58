import { type ReactNode, useMemo, useState } from "react";
import { Virtualizer } from "virtua";
import type { ContextPart, ContextView, PartRef } from "../../api/types.gen";
import { useQuery } from "../../api/useQuery";
import { Button } from "../../ui/Button";
import { formatTokens, plural } from "../../ui/format";
import { Output } from "../richtext/Output";
import { Pending } from "../timeline/Line";
import { nameOf } from "./categories";

/** The parts of a request under the children, of which only those near the viewport are in the page. */
export function Parts({ thread, view, children }: { thread: string; view: ContextView; children: ReactNode }) {
  const [bySize, setBySize] = useState(false);
  // Messages never change, so an open one is not read again at each step: it keeps the place at which it was opened.
  const [openedAt, setOpenedAt] = useState<Record<string, number | undefined>>({});
  const rows = useMemo(() => {
    const rows = (view.parts ?? []).map((part, index) => ({
      part,
      index,
      id: `${index} ${part.name} ${part.preview}`,
    }));
    return [undefined, ...(bySize ? rows.sort((a, b) => b.part.tokens - a.part.tokens) : rows)];
  }, [view, bySize]);

  const top = (
    <div key="top">
      {children}
      <div className="context-heading hstack">
        <h2 className="grow">{plural(rows.length - 1, "part")}</h2>
        <Button variant="ghost" size="small" aria-pressed={bySize} onClick={() => setBySize(!bySize)}>
          Largest first
        </Button>
      </div>
    </div>
  );
  return (
    <div className="context-scroller">
      <Virtualizer data={rows} itemSize={26} keepMounted={[0]}>
        {(row) => {
          if (!row) return top;
          const { part, index, id } = row;
          const at = openedAt[id] && (part.category === "system" || part.category === "tools" ? view.at : openedAt[id]);
          return (
            <div key={id} className="context-part">
              <Summary
                part={part}
                open={!!at}
                onToggle={() => setOpenedAt({ ...openedAt, [id]: at ? undefined : view.at })}
              />
              {at && <Text of={{ thread, at, index }} />}
            </div>
          );
        }}
      </Virtualizer>
    </div>
  );
}

function Summary({ part, open, onToggle }: { part: ContextPart; open: boolean; onToggle: () => void }) {
  const { category, preview, tokens, images, failed } = part;
  return (
    <button type="button" className="line" aria-expanded={open} onClick={onToggle}>
      <span className="context-swatch" data-category={category} />
      <span className="context-name truncate">{nameOf(part)}</span> {failed && <span className="bad">failed</span>}{" "}
      <span className="grow truncate dim">{preview}</span>{" "}
      {images && <span className="dim">{plural(images, "image")}</span>} <span>~{formatTokens(tokens)}</span>
    </button>
  );
}

function Text({ of }: { of: PartRef }) {
  const query = useQuery("context.text", of);
  return (
    <div className="context-text">
      {query.data ? (
        <Output text={query.data} from="start" />
      ) : (
        query.data === "" && <p className="dim small">It has no text.</p>
      )}
      <Pending query={query} />
    </div>
  );
}
