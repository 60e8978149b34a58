import { RefreshCw, Unplug } from "lucide-react";
import { useConnection } from "../../api/client";
import { Button } from "../../ui/Button";
import { useOutdated } from "./upgrade";
import { useOffline } from "./useOffline";

export function ConnectionNotice() {
  const { status } = useConnection();
  const outdated = useOutdated();
  return status === "offline" ? <OfflineNotice /> : outdated && <OutdatedNotice />;
}

function OutdatedNotice() {
  return (
    <div className="frame-notice" role="status">
      <RefreshCw className="ask" />
      <p className="grow">
        <b>Reins was updated.</b> This page reloads once you have finished here.
      </p>
      <Button size="small" onClick={() => location.reload()}>
        Reload now
      </Button>
    </div>
  );
}

function OfflineNotice() {
  const { title, text, button } = useOffline("small");
  return (
    <div className="frame-notice" role="alert">
      <Unplug className="ask" />
      <p className="grow">
        <b>{title}.</b> {text}
      </p>
      {button}
    </div>
  );
}
