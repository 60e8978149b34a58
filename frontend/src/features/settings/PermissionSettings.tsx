import { X } from "lucide-react";
import { call, useOnline } from "../../api/client";
import type { Grant, Problem, ToolKind, Trust } from "../../api/types.gen";
import { useQuery } from "../../api/useQuery";
import { hrefOf, useApp } from "../../state/app";
import { Button, IconButton } from "../../ui/Button";
import { formatPath, plural } from "../../ui/format";
import { ProblemView } from "../../ui/ProblemView";
import { toastError } from "../../ui/toast";
import { reviewTrust } from "../projects/TrustDialog";
import { useTrust } from "../projects/useTrust";
import { visible } from "../richtext/visible";
import { Group, Row } from "./Group";

export function GrantSettings({ project }: { project: string }) {
  const { data: grants, loading, problem, reload } = useQuery("project.grants", { project });
  const home = useApp((app) => app.home);
  const forget = ({ id = 0 }: Grant) => call("grant.remove", { grant: id }).then(reload, toastError);
  return (
    <Group title="Remembered allows" about="Agents do these without asking. You add one when you answer an approval.">
      {grants?.map((grant) => (
        <Row
          key={grant.id}
          label={<code>{visible(formatPath(grant.pattern, home))}</code>}
          about={<Reach grant={grant} />}
        >
          <IconButton
            icon={X}
            size="small"
            label={`Forget ${grant.pattern}${grant.outside ? " outside the sandbox" : ""}`}
            onClick={() => forget(grant)}
          />
        </Row>
      ))}
      {!grants?.length &&
        (loading || problem ? <Unread problem={problem} /> : <Row label={<span className="dim">None</span>} />)}
    </Group>
  );
}

const kinds: Record<ToolKind, string> = {
  shell: "Command",
  read: "Reading",
  edit: "Editing",
  search: "Searching",
  web: "Web",
  mcp: "MCP tool",
  agent: "Subagent",
  other: "Tool",
};

function Reach({ grant: { kind, thread, outside } }: { grant: Grant }) {
  const title = useApp((app) => app.threads[thread ?? ""]?.title);
  return (
    <>
      {kinds[kind]}
      {outside && <span className="ask"> outside the sandbox</span>}, in{" "}
      {thread ? <a href={hrefOf({ thread })}>{title || "one thread"}</a> : "the whole project"}
    </>
  );
}

export function TrustSettings({ project }: { project: string }) {
  const { data: trust, problem } = useTrust(project);
  const withdraw = () => call("project.setTrust", { project, hash: "" }).catch(toastError);
  return (
    <Group title="Trust" about="A project's own hooks, MCP servers and agent settings load only while you trust them.">
      {!trust ? (
        <Unread problem={problem} />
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

/** Stands in for what has not been read, or could not be. */
export function Unread({ problem }: { problem?: Problem }) {
  const waiting = useOnline() ? "Loading…" : "This shows once the server is back.";
  return <li>{problem ? <ProblemView problem={problem} /> : <span className="dim">{waiting}</span>}</li>;
}
