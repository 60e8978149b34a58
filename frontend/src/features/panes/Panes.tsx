import { ArrowLeft, ArrowRight, Columns2, PanelRightClose } from "lucide-react";
import { Suspense, useEffect, useRef } from "react";
import { hrefOf, type Route, useApp } from "../../state/app";
import { closePane, focusPane, PaneContext, shownCount, stepPane, useRoom } from "../../state/panes";
import { isTouch } from "../../ui/keys";
import { lazy } from "../../ui/lazy";
import { focusComposer } from "../composer/focus";
import { ErrorBoundary } from "../connection/ErrorBoundary";
import { useActions, useShortcut } from "../palette/actions";
import { keys } from "../palette/keys";
import { pickBeside } from "../palette/Palette";
import { ThreadScreen } from "../thread/ThreadScreen";
import "./panes.css";

const PaneStrip = lazy(() => import("./PaneStrip"));

/** The open threads, side by side. */
export function Panes() {
  const panes = useApp((app) => app.panes);
  const focused = useApp((app) => app.route.thread);
  const several = panes.length > 1;
  const crowded = useRoom(({ width }) => shownCount(panes.length, width) < panes.length);
  const [next, previous, close] = [() => stepPane(1), () => stepPane(-1), () => void closePane(focused)];
  useShortcut(keys.nextPane, several && next);
  useShortcut(keys.previousPane, several && previous);
  useShortcut(keys.closePane, several && close);
  useActions([
    { label: "Open a thread beside…", icon: Columns2, onSelect: pickBeside },
    several && { label: "Next pane", icon: ArrowRight, keys: keys.nextPane, onSelect: next },
    several && { label: "Previous pane", icon: ArrowLeft, keys: keys.previousPane, onSelect: previous },
    several && { label: "Close the pane", icon: PanelRightClose, keys: keys.closePane, onSelect: close },
  ]);
  return (
    <>
      <Suspense>{crowded && <PaneStrip />}</Suspense>
      <div className="panes" data-crowded={crowded || undefined} data-split={(several && !crowded) || undefined}>
        {panes.map((route, at) => (
          <Pane key={route.thread} route={route} focused={route.thread === focused} place={several ? at + 1 : 0} />
        ))}
      </div>
    </>
  );
}

/** The focused pane and the keyboard's focus follow each other, so that a key never acts on another than the one marked. */
function Pane({ route, focused, place }: { route: Route; focused: boolean; place: number }) {
  const id = route.thread ?? "";
  const box = useRef<HTMLDivElement>(null);
  const wasFocused = useRef(focused);
  const pointed = useRef(false);
  useEffect(() => {
    const gained = focused && !wasFocused.current;
    wasFocused.current = focused;
    if (!focused || box.current?.contains(document.activeElement)) return;
    if (!gained && !document.activeElement?.closest(".pane")) return;
    box.current?.focus();
    // A click puts the focus where it lands.
    if (!pointed.current && !isTouch()) focusComposer();
  }, [focused]);
  useEffect(() => {
    if (!focused) pointed.current = false;
  }, [focused]);

  const take = () => focusPane(id);
  function point() {
    pointed.current = true;
    take();
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only notices the focus arriving
    <div
      ref={box}
      className="pane"
      tabIndex={place ? -1 : undefined}
      {...(place > 0 && { role: "region", "aria-label": `Pane ${place}` })}
      aria-current={focused || undefined}
      onFocusCapture={take}
      onPointerDownCapture={point}
      onDragEnter={take}
      onDrop={take}
    >
      <PaneContext value={id}>
        <ErrorBoundary resetKey={hrefOf(route)}>
          <ThreadScreen id={id} />
        </ErrorBoundary>
      </PaneContext>
    </div>
  );
}
