import { FlaskConical, PanelLeft } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { hrefOf, useApp } from "../../state/app";
import { useRoom, visibleThreads } from "../../state/panes";
import { IconButton } from "../../ui/Button";
import { closeDialog, DialogHost } from "../../ui/dialogs";
import { Toasts } from "../../ui/Toasts";
import { useMediaQuery } from "../../ui/useMediaQuery";
import { badgeCount } from "../alerts/badge";
import { ConnectionNotice } from "../connection/ConnectionNotice";
import { Sidebar } from "../sidebar/Sidebar";
import "./frame.css";

/** The sidebar beside a screen. In a narrow window it is a drawer, which closes when the user goes somewhere. */
export function Frame({ children }: { children: ReactNode }) {
  const narrow = useMediaQuery("(max-width: 760px)");
  const tabOpen = useApp(({ route }) => route.tab !== undefined);
  const [wanted, setWanted] = useState(false);
  const open = narrow && wanted;
  const opener = useRef<HTMLButtonElement>(null);
  const drawer = useRef<HTMLDivElement>(null);
  // Both close in the same render as the screen changes, so that the new screen can take the focus.
  useEffect(
    () =>
      useApp.subscribe(({ route }, before) => {
        if (route === before.route) return;
        setWanted(false);
        if (hrefOf(route) !== hrefOf(before.route)) closeDialog();
      }),
    [],
  );

  function setOpen(open: boolean) {
    flushSync(() => setWanted(open));
    (open ? drawer.current?.querySelector("button") : opener.current)?.focus();
  }

  return (
    <div className="frame">
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only hears what its links and buttons let through */}
      <div
        ref={drawer}
        className="frame-side"
        hidden={narrow && !open}
        onClick={({ target, currentTarget }) => {
          if (open && (target === currentTarget || (target as Element).closest("a"))) setOpen(false);
        }}
        onKeyDown={({ key }) => open && key === "Escape" && !document.querySelector(":popover-open") && setOpen(false)}
      >
        <Sidebar />
      </div>
      <main inert={open}>
        <DemoNotice />
        <ConnectionNotice />
        <div ref={measure} className="frame-screen">
          {narrow && (
            <span className="frame-opener">
              <IconButton ref={opener} icon={PanelLeft} label="Show threads" onClick={() => setOpen(true)} />
              <AttentionMark />
            </span>
          )}
          {children}
        </div>
      </main>
      <Toasts low={tabOpen} />
      <DialogHost />
    </div>
  );
}

function measure(screen: HTMLDivElement) {
  const read = () => useRoom.setState({ width: screen.clientWidth });
  const observer = new ResizeObserver(read);
  read();
  observer.observe(screen);
  return () => observer.disconnect();
}

function AttentionMark() {
  return useApp((app) => badgeCount(app.threads, visibleThreads(app)) > 0) && <span className="dot ask" />;
}

function DemoNotice() {
  if (!useApp((app) => app.demo)) return null;
  return (
    <p className="frame-notice">
      <FlaskConical className="accent" />
      <span>
        <b>Demo.</b> The agents are real, but their model is scripted: no account is used.
      </span>
    </p>
  );
}
