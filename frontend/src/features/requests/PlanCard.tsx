import { useState } from "react";
import type { Mode } from "../../api/types.gen";
import { useAgent } from "../../state/app";
import { Button } from "../../ui/Button";
import { ModePicker } from "../composer/Pickers";
import { Markdown } from "../richtext/Markdown";
import { Card, type CardProps } from "./Card";
import { Refusal } from "./Refusal";

const revision = { open: "Revise…", label: "What to change", placeholder: "What should change?", action: "Send back" };

export function PlanCard({ thread, agent, plan, ...card }: CardProps & { plan: string }) {
  const { ready, answer } = card.answering;
  const [mode, setMode] = useState<Mode>("ask");
  const offered = useAgent(thread.settings.backend)?.traits.modes.filter((mode) => mode !== "plan") ?? [mode];
  return (
    <Card
      {...card}
      label="Plan"
      title={`${agent} has a plan`}
      footer={
        <Refusal answering={card.answering} words={revision} needsReason>
          <Button variant="primary" aria-disabled={!ready} onClick={() => answer({ accept: true, mode })}>
            Accept plan
          </Button>
          <span className="request-mode dim">
            Carry it out in
            <ModePicker name="Carry it out in" mode={mode} offered={offered} onChange={setMode} />
          </span>
          <Button
            variant="ghost"
            className="request-refuse"
            aria-disabled={!ready}
            onClick={() => answer({ accept: false })}
          >
            Not now
          </Button>
        </Refusal>
      }
    >
      <Markdown text={plan} />
    </Card>
  );
}
