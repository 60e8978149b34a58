import { call } from "../../api/client";
import type { Trust } from "../../api/types.gen";
import { AwaitedRow } from "../../ui/Awaited";
import { Button } from "../../ui/Button";
import { plural } from "../../ui/format";
import { toastError } from "../../ui/toast";
import { reviewTrust } from "../projects/TrustDialog";
import { useTrust } from "../projects/useTrust";
import { Group, Row } from "./Group";

export function TrustSettings({ project }: { project: string }) {
  const { data: trust, problem } = useTrust(project);
  const withdraw = () => call("project.setTrust", { project, hash: "" }).catch(toastError);
  return (
    <Group title="Trust" about="A project's own hooks, MCP servers and agent settings load only while you trust them.">
      {!trust ? (
        <AwaitedRow problem={problem} />
      ) : trust.files ? (
        <Row label={<Verdict trust={trust} />} about={plural(trust.files.length, "file")}>
          <div className="hstack">
            {trust.trusted && <Button onClick={withdraw}>Withdraw trust</Button>}
            <Button onClick={() => reviewTrust(project)}>Review…</Button>
          </div>
        </Row>
      ) : (
        <Row label={<span className="dim">This project has none, so there is nothing to trust.</span>} />
      )}
    </Group>
  );
}

function Verdict({ trust: { trusted, changed } }: { trust: Trust }) {
  if (trusted) return <span className="good">Trusted</span>;
  return <span className="ask">{changed ? "Changed since you trusted it" : "Not trusted"}</span>;
}
