import { FileDiff, History, Layers, Maximize2, Minimize2, X } from "lucide-react";
import { type ReactNode, Suspense, useEffect, useEffectEvent, useRef } from "react";
import type { Thread } from "../../api/types.gen";
import { hrefOf, navigate, useApp } from "../../state/app";
import { useFocused, useRoute } from "../../state/panes";
import { IconButton } from "../../ui/Button";
import { lazy } from "../../ui/lazy";
import { focusComposer } from "../composer/focus";
import { ErrorBoundary } from "../connection/ErrorBoundary";
import { useActions } from "../palette/actions";
import { titleOf } from "../sidebar/sections";
import type { HeaderAction } from "./headerActions";
import { setWide, useTabWidth } from "./tabWidth";

/** What can be open beside a thread. The name is the route's `tab`. */
const tabs = [
  { name: "changes", label: "Changes", icon: FileDiff, View: lazy(() => import("../changes/ChangesTab")) },
  { name: "calls", label: "Calls", icon: History, View: lazy(() => import("../history/Ledger")) },
  { name: "context", label: "Context", icon: Layers, View: lazy(() => import("../context/ContextTab")) },
];

function useOpenTab() {
  const { tab } = useRoute();
  return tabs.find(({ name }) => name === tab);
}

/** A conversation and the tab beside it. Where there is no room for both, the tab covers it. */
export function WithTabs({ thread, children }: { thread: Thread | undefined; children: ReactNode }) {
  const open = useOpenTab();
  const { wide, narrow, covers } = useTabWidth();
  const shown = thread && open;
  const current = useRef<HTMLAnchorElement>(null);
  const alone = useApp(({ panes }) => panes.length === 1);
  const focused = useFocused();
  const takeFocus = useEffectEvent(() => void (focused && current.current?.focus()));
  // The button that opened the tab may be gone or covered.
  useEffect(() => shown && takeFocus(), [shown]);

  function close() {
    setWide(false);
    navigate({ thread: thread?.id });
    requestAnimationFrame(focusComposer);
  }

  useActions([
    shown &&
      !narrow && {
        label: wide ? "Show the thread too" : "Widen the tab",
        icon: Maximize2,
        onSelect: () => setWide(!wide),
      },
    shown && { label: "Close the tab", icon: X, onSelect: close },
    ...tabs.map(
      ({ name, label, icon }) =>
        shown && shown.name !== name && { label, icon, onSelect: () => navigate({ thread: thread.id, tab: name }) },
    ),
  ]);

  return (
    <div className="with-tabs">
      <div className="thread-screen" inert={!!shown && covers}>
        {children}
      </div>
      {shown && (
        <section className="thread-tabs" aria-label={open.label} data-covers={covers || undefined}>
          <div className="view-header">
            <nav className="thread-tab-strip hstack grow" aria-label="Tabs">
              {tabs.map(({ name, label }) => (
                <a
                  key={name}
                  ref={name === open.name ? current : undefined}
                  href={hrefOf({ thread: thread.id, tab: name })}
                  aria-current={name === open.name || undefined}
                >
                  {label}
                </a>
              ))}
            </nav>
            {covers && (
              <h1 className={narrow && alone ? "visually-hidden" : "thread-tab-title dim truncate"}>
                {titleOf(thread)}
              </h1>
            )}
            {!narrow && (
              <IconButton
                icon={wide ? Minimize2 : Maximize2}
                label={wide ? "Show the thread too" : "Widen the tab"}
                onClick={() => setWide(!wide)}
              />
            )}
            <IconButton icon={X} label="Close the tab" onClick={close} />
          </div>
          <ErrorBoundary resetKey={open.name}>
            <Suspense>
              <open.View thread={thread} />
            </Suspense>
          </ErrorBoundary>
        </section>
      )}
    </div>
  );
}

/** The actions of a thread's header that open a tab, while none is open. The first outlasts all others. */
export function useTabActions(thread: Thread | undefined): HeaderAction[] {
  if (useOpenTab() || !thread) return [];
  return tabs.map(({ name, label, icon }, index) => ({
    label,
    caption: label,
    icon,
    rank: index === 0 ? 0 : undefined,
    onSelect: () => navigate({ thread: thread.id, tab: name }),
  }));
}
