import { useState } from "react";
import type { Settings } from "../../api/types.gen";
import { navigate, useApp } from "../../state/app";
import { Button } from "../../ui/Button";
import { ProblemView } from "../../ui/ProblemView";
import { Composer } from "./Composer";
import { draftOf } from "./draft";
import { lastChoices, settingsFor } from "./lastSettings";

/** The composer of a thread that its first message creates. */
export function NewThreadComposer({ project }: { project: string }) {
  return <ProjectComposer key={project} project={project} />;
}

function ProjectComposer({ project }: { project: string }) {
  const agents = useApp((app) => app.agents);
  const [last] = useState(lastChoices);
  const [picked, setPicked] = useState<Settings>();
  const named = (picked ? [picked, ...last] : last).flatMap(({ backend }) =>
    agents.filter(({ config }) => config.name === backend),
  );
  const agent = named[0] ?? agents.find(({ problem }) => !problem) ?? agents[0];
  if (!agent) return null;
  const settings = picked?.backend === agent.config.name ? picked : settingsFor(agent, "ask", last);

  return (
    <div className="composer-stack">
      {agent.problem && (
        <ProblemView problem={agent.problem}>
          <Button size="small" onClick={() => navigate({ settings: agent.traits.builtIn ? "models" : "agents" })}>
            Set up
          </Button>
        </ProblemView>
      )}
      <Composer draft={draftOf(project)} project={project} settings={settings} onSettings={setPicked} />
    </div>
  );
}
