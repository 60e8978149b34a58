// The state and its socket start apart from the views, so that the snapshots travel while the browser parses those.

// These styles come before any view's, which overrule them by order alone.
import "./ui/theme.css";
import "./ui/base.css";
import "./ui/touch.css";
import { reconnect, start } from "./api/client";
import { takeCredentials } from "./api/endpoint";
import { showAlert, startAlerts } from "./features/alerts/alerts";
import { startBadge } from "./features/alerts/badge";
import { followUpgrades } from "./features/connection/upgrade";
import { applyAppChange, followLocation } from "./state/app";
import { rememberPlace } from "./state/appPlace";
import { followPreferences } from "./state/appPreferences";
import { followPanes } from "./state/thread";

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
followUpgrades();
start((change) => (change.alert ? showAlert(change.alert) : applyAppChange(change)));
void import("./mount");
