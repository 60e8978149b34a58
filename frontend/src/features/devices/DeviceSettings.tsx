import { Pencil, QrCode, Unplug } from "lucide-react";
import { call, useOnline } from "../../api/client";
import type { Device } from "../../api/types.gen";
import { Button } from "../../ui/Button";
import { showDialog } from "../../ui/dialogs";
import { FormDialog } from "../../ui/FormDialog";
import { formatAge } from "../../ui/format";
import { ProblemView } from "../../ui/ProblemView";
import { Spinner } from "../../ui/Spinner";
import { TextField } from "../../ui/TextField";
import { useNow } from "../../ui/useNow";
import { useActions } from "../palette/actions";
import { Group, Row } from "../settings/Group";
import { LinkDialog } from "./LinkDialog";
import { ReachSettings } from "./ReachSettings";
import { formatDay, useDevices } from "./useDevices";
import "./devices.css";

export default function DeviceSettings() {
  const { data, problem, reload } = useDevices();
  const online = useOnline();
  const canPair = online && !!data?.reach.url && !data.self;
  useActions([canPair && { label: "Pair a device…", icon: QrCode, onSelect: showLink }]);
  if (problem) {
    return <ProblemView problem={problem} onRetry={reload} />;
  }
  if (!data) return <Spinner label="Loading the devices" />;
  const { reach, devices = [], connected = [], self } = data;
  const rows = devices.map((device) => (
    <DeviceRow key={device.id} device={device} connected={connected.includes(device.id)} self={!!self} />
  ));
  if (self) {
    return (
      <Group title="This device" about="Devices are paired, renamed and revoked on the machine that runs Reins.">
        {rows}
      </Group>
    );
  }
  return (
    <>
      <Group title="Devices" about="A paired phone or computer can do what you can here, and so run commands as you.">
        {rows}
        <Row
          label={<span className="dim">{devices.length === 0 && "None is paired"}</span>}
          about={!reach.url && "Pairing needs an address that other devices can reach."}
        >
          <Button icon={QrCode} disabled={!canPair} onClick={showLink}>
            Pair a device…
          </Button>
        </Row>
      </Group>
      <ReachSettings reach={reach} />
    </>
  );
}

function DeviceRow({ device, connected, self }: { device: Device; connected: boolean; self: boolean }) {
  const age = formatAge(useNow("minute") - device.seenAt);
  useActions(
    [
      !self && { label: "Rename…", icon: Pencil, onSelect: () => askToRename(device) },
      { label: "Revoke…", icon: Unplug, onSelect: () => askToRevoke(device) },
    ],
    device.name,
  );
  const seen = connected ? (
    <span className="good">Connected</span>
  ) : (
    `Last seen ${age === "now" ? "just now" : `${age} ago`}`
  );
  return (
    <Row
      label={<b>{device.name}</b>}
      about={
        <>
          Paired {formatDay(device.pairedAt)} · {seen}
        </>
      }
    >
      <span className="hstack">
        {!self && (
          <Button aria-label={`Rename ${device.name}`} onClick={() => askToRename(device)}>
            Rename…
          </Button>
        )}
        <Button className="bad" aria-label={`Revoke ${device.name}`} onClick={() => askToRevoke(device)}>
          Revoke…
        </Button>
      </span>
    </Row>
  );
}

function showLink() {
  showDialog((close) => <LinkDialog onClose={close} />);
}

function askToRename({ id, name }: Device) {
  const rename = (field: (name: string) => string) => call("device.rename", { device: id, name: field("name") });
  showDialog((close) => (
    <FormDialog title="Rename device" submitLabel="Rename" onSubmit={rename} onClose={close}>
      <TextField label="Name" name="name" defaultValue={name} data-autofocus />
    </FormDialog>
  ));
}

function askToRevoke({ id, name }: Device) {
  const revoke = () => call("device.revoke", { device: id });
  showDialog((close) => (
    <FormDialog title={`Revoke ${name}?`} submitLabel="Revoke" danger onSubmit={revoke} onClose={close}>
      <p>It is disconnected at once, and needs a new link to come back. Turns and terminals that it started go on.</p>
    </FormDialog>
  ));
}
