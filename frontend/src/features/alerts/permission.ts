import { create } from "zustand";
import { isDesktop } from "../../api/native";
import { setPreferences } from "../../state/appPreferences";

/** A browser has no notifications on a plain HTTP address other than loopback, or on some phones. */
export function notificationPermission(): NotificationPermission | "unavailable" {
  if (isDesktop) return "granted";
  return isSecureContext && "Notification" in window ? Notification.permission : "unavailable";
}

export const usePermission = create(notificationPermission);

export function readPermission() {
  usePermission.setState(notificationPermission(), true);
}

/** It must be called from a click, or the browser does not ask. */
export async function turnOnNotifications() {
  setPreferences({ notifications: true });
  if (notificationPermission() === "default") await Notification.requestPermission();
  readPermission();
}
