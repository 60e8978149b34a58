import { Suspense } from "react";
import { useConnection } from "./api/client";
import { ErrorBoundary } from "./features/connection/ErrorBoundary";
import { Connecting, Refused } from "./features/connection/GateScreens";
import { Frame } from "./features/frame/Frame";
import { Panes } from "./features/panes/Panes";
import { NewThreadScreen } from "./features/welcome/NewThreadScreen";
import { WelcomeScreen } from "./features/welcome/WelcomeScreen";
import { hrefOf, useApp } from "./state/app";
import { currentProject } from "./state/appPlace";
import { lazy } from "./ui/lazy";
// Its rows and switches also serve dialogs that open without the screen.
import "./features/settings/settings.css";

const ArchiveScreen = lazy(() => import("./features/archive/ArchiveScreen"));
const SettingsScreen = lazy(() => import("./features/settings/SettingsScreen"));
const UsageScreen = lazy(() => import("./features/usage/UsageScreen"));
const InboxScreen = lazy(() => import("./features/inbox/InboxScreen"));
const SchedulesScreen = lazy(() => import("./features/schedules/SchedulesScreen"));
const RaceScreen = lazy(() => import("./features/races/RaceScreen"));
const RacesScreen = lazy(() => import("./features/races/RacesScreen"));
const Ledger = lazy(() => import("./features/history/Ledger"));
const PairScreen = lazy(() => import("./features/devices/PairScreen"));

export function App() {
  const secret = useApp((app) => app.route.pair);
  const refused = useConnection().status === "refused";
  const loaded = useApp((app) => app.loaded);
  if (secret !== undefined)
    return (
      <Suspense>
        <PairScreen key={secret} secret={secret} />
      </Suspense>
    );
  if (refused) return <Refused />;
  if (!loaded) return <Connecting />;
  return (
    <ErrorBoundary>
      <Frame>
        <Screen />
      </Frame>
    </ErrorBoundary>
  );
}

function Screen() {
  const route = useApp((app) => app.route);
  const project = useApp(currentProject);
  function screen() {
    if (route.thread) return <Panes />;
    if (route.settings) return <SettingsScreen page={route.settings} />;
    if (route.view === "inbox") return <InboxScreen />;
    if (route.view === "schedules") return <SchedulesScreen />;
    if (route.view === "history") return <Ledger />;
    if (route.view === "archive") return <ArchiveScreen />;
    if (route.race) return <RaceScreen key={route.race} id={route.race} />;
    if (route.view === "races") return <RacesScreen />;
    if (route.view === "usage") return <UsageScreen />;
    return project ? <NewThreadScreen project={project} /> : <WelcomeScreen />;
  }
  return (
    <ErrorBoundary resetKey={hrefOf(route)}>
      <Suspense>{screen()}</Suspense>
    </ErrorBoundary>
  );
}
