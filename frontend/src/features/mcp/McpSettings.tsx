import { ClipboardPaste, Plus } from "lucide-react";
import { useEffect } from "react";
import { useOnline } from "../../api/client";
import type { MCPGroup, Problem } from "../../api/types.gen";
import { useQuery } from "../../api/useQuery";
import { useApp, useProject } from "../../state/app";
import { AwaitedRow } from "../../ui/Awaited";
import { Button } from "../../ui/Button";
import { ProblemView } from "../../ui/ProblemView";
import { Group } from "../settings/Group";
import { ServerRow } from "./ServerRow";
import { askToEdit, askToPaste } from "./serverForms";
import "../agents/agents.css";
import "./mcp.css";

export default function McpSettings() {
  const online = useOnline();
  const { data: [own, ...projects] = [], problem, reload } = useServers(online);
  return (
    <>
      <section className="vstack" aria-label="MCP servers">
        <div>
          <div className="hstack">
            <h2 className="grow">MCP servers</h2>
            <Button
              size="small"
              variant="ghost"
              icon={ClipboardPaste}
              disabled={!online}
              onClick={() => askToPaste(reload)}
            >
              Paste JSON…
            </Button>
            <Button size="small" icon={Plus} disabled={!online} onClick={() => askToEdit(undefined, reload)}>
              Add…
            </Button>
          </div>
          <p className="dim mcp-about">
            These give the Built-in agent more tools, in every project. Other agents keep their own servers.
          </p>
        </div>
        <ul className="card rows">
          {problem && <Unreadable problem={problem} />}
          {own ? <Rows group={own} reload={reload} /> : !problem && <AwaitedRow />}
          {own && !own.servers && !own.problems && (
            <li className="dim">None yet. Add one, or paste the JSON from a server's README.</li>
          )}
        </ul>
      </section>
      {projects.map((group) => (
        <ProjectServers key={group.project} group={group} reload={reload} />
      ))}
    </>
  );
}

/** The servers, read again whenever a turn, the trust or an editor may have changed them, and while one is starting. */
function useServers(online: boolean) {
  const trust = useApp((app) => app.projects.map(({ trustedHash }) => trustedHash).join());
  const working = useApp((app) => Object.values(app.threads).filter(({ status }) => status === "working").length);
  const query = useQuery("mcp.list", {}, `${trust} ${working} ${online}`);
  const { data, reload } = query;
  useEffect(() => {
    const starting = data?.some(({ servers }) => servers?.some(({ state }) => state === "starting"));
    const timer = starting ? setTimeout(reload, 1000) : undefined;
    addEventListener("focus", reload);
    return () => {
      clearTimeout(timer);
      removeEventListener("focus", reload);
    };
  }, [data, reload]);
  return query;
}

interface GroupProps {
  group: MCPGroup;
  reload: () => void;
}

function ProjectServers({ group, reload }: GroupProps) {
  const project = useProject(group.project ?? "");
  if (!project) return null;
  return (
    <Group title={`In ${project.name}`} about="From the project's .mcp.json. They start only while you trust it.">
      <Rows group={group} reload={reload} />
    </Group>
  );
}

function Rows({ group: { project, servers, problems }, reload }: GroupProps) {
  return (
    <>
      {problems?.map((problem) => (
        <Unreadable key={problem.message} problem={problem} />
      ))}
      {servers?.map((status) => (
        <ServerRow key={status.name} status={status} project={project} reload={reload} />
      ))}
    </>
  );
}

function Unreadable({ problem }: { problem: Problem }) {
  return (
    <li>
      <ProblemView problem={problem} />
    </li>
  );
}
