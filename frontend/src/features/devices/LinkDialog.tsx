import { useEffect } from "react";
import { call } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { Button } from "../../ui/Button";
import { CopyButton } from "../../ui/CopyButton";
import { Dialog } from "../../ui/Dialog";
import { formatElapsed } from "../../ui/format";
import { ProblemView } from "../../ui/ProblemView";
import { Spinner } from "../../ui/Spinner";
import { toast } from "../../ui/toast";
import { useNow } from "../../ui/useNow";
import { useDevices } from "./useDevices";

/** A pairing link, which ends with the dialog. The dialog closes when a device has used it. */
export function LinkDialog({ onClose }: { onClose: () => void }) {
  const { data: link, problem, reload } = useQuery("device.link", {});
  const device = link?.device;
  const paired = useDevices().data?.devices?.find(({ id }) => id === device)?.name;
  const left = (link?.expiresAt ?? 0) - useNow();
  useEffect(() => (device ? () => void call("device.cancelLink", { device }) : undefined), [device]);
  useEffect(() => {
    if (!paired) return;
    toast(`${paired} is paired`);
    onClose();
  }, [paired, onClose]);

  return (
    <Dialog title="Pair a device" onClose={onClose}>
      {problem ? (
        <ProblemView problem={problem} onRetry={reload} />
      ) : !link ? (
        <Spinner label="Making a link" />
      ) : left <= 0 ? (
        <div className="hstack">
          <p className="grow">The link has expired.</p>
          <Button variant="primary" onClick={reload}>
            Make a new link
          </Button>
        </div>
      ) : (
        <>
          <p>Scan this with the device's camera, or open the link on it. Whoever does can run commands as you.</p>
          <img className="device-qr" src={link.qr} alt="QR code of the pairing link" />
          <div className="device-code hstack">
            <code className="grow">{link.url}</code>
            <CopyButton text={link.url} label="Copy the link" />
          </div>
          <p className="dim small">It works once, for {formatElapsed(left)} or until you close this.</p>
        </>
      )}
    </Dialog>
  );
}
