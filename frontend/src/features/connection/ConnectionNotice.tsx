import { Unplug } from "lucide-react";
import { reconnect, useConnection } from "../../api/client";
import { isDesktop } from "../../api/native";
import { Button } from "../../ui/Button";
import { CodeText } from "../../ui/ProblemView";

export const offlineAdvice = isDesktop
  ? "This window keeps trying to start it."
  : "Run `reins` in a terminal to start it. This page reconnects by itself.";

export function ConnectionNotice() {
  const { status, cause } = useConnection();
  if (status !== "offline") return null;
  return (
    <div className="frame-notice" role="alert">
      <Unplug className="ask" />
      <p className="grow">
        <b>The server is not running.</b> <CodeText text={cause ?? offlineAdvice} />
      </p>
      <Button size="small" onClick={reconnect}>
        Try now
      </Button>
    </div>
  );
}
