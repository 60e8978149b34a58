import "./ui/theme.css";
import "./ui/base.css";
import "./ui/touch.css";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { reconnect, start } from "./api/client";
import { takeCredentials } from "./api/endpoint";
import { isDesktop } from "./api/native";
import { showAlert, startAlerts } from "./features/alerts/alerts";
import { startBadge } from "./features/alerts/badge";
import { followUpgrades } from "./features/connection/upgrade";
import { joinWindow } from "./features/frame/desktopWindow";
import { startShortcuts } from "./features/palette/shortcuts";
import { applyAppChange, followLocation } from "./state/app";
import { rememberPlace } from "./state/appPlace";
import { followPreferences } from "./state/appPreferences";
import { followPanes } from "./state/thread";
import { followKeyboard } from "./ui/viewport";

takeCredentials();
followLocation();
addEventListener("hashchange", () => {
  if (takeCredentials()) reconnect();
  followLocation();
});
followPreferences();
followPanes();
rememberPlace();
startAlerts();
startBadge();
startShortcuts();
followUpgrades();
if (isDesktop) joinWindow();
else followKeyboard();
start((change) => (change.alert ? showAlert(change.alert) : applyAppChange(change)));

createRoot(document.getElementById("root") as HTMLElement, {
  onCaughtError: (error) => console.error("A view crashed:", error),
}).render(<App />);
