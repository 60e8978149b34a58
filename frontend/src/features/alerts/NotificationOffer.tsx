import { Bell } from "lucide-react";
import { useApp } from "../../state/app";
import { setPreferences, usePreferences } from "../../state/appPreferences";
import { Button } from "../../ui/Button";
import { useToasts } from "../../ui/toast";
import { turnOnNotifications, usePermission } from "./permission";

/** Offers the browser's notifications once there is a thread to be told about. */
export function NotificationOffer() {
  const undecided = usePermission() === "default";
  const wanted = usePreferences(({ notifications, offerDismissed }) => notifications && !offerDismissed);
  const begun = useApp(
    ({ threads }) => undecided && Object.values(threads).some(({ createdAt, updatedAt }) => updatedAt > createdAt),
  );
  // A toast lies on the same spot.
  const covered = useToasts(({ toasts }) => toasts.length > 0);
  if (!wanted || !begun) return null;
  return (
    <div className="sidebar-offer card vstack" style={{ visibility: covered ? "hidden" : undefined }}>
      <p>Get a notification when an agent finishes or needs you?</p>
      <div className="hstack">
        <Button size="small" icon={Bell} onClick={turnOnNotifications}>
          Notify me
        </Button>
        <Button size="small" variant="ghost" onClick={() => setPreferences({ offerDismissed: true })}>
          No thanks
        </Button>
      </div>
    </div>
  );
}
