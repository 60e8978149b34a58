import { useEffect, useState } from "react";
import type { Mode, RuleTrial, ToolKind } from "../../api/types.gen";
import { useQuery } from "../../api/useQuery";
import { CodeText, ProblemView } from "../../ui/ProblemView";
import { SelectField } from "../../ui/SelectField";
import { TextField } from "../../ui/TextField";
import { modes } from "../composer/settings";
import { Group } from "../settings/Group";
import { Losses } from "./Losses";
import { kinds, tones } from "./words";

const modeLabels = Object.fromEntries(Object.entries(modes).map(([mode, { label }]) => [mode, label]));

const examples: Record<string, string> = {
  shell: "git push --force",
  read: "~/.ssh/config",
  edit: "src/main.go",
  web: "https://example.com/docs",
  mcp: "github/create_issue",
  other: "Skill/deploy",
};

const pauseMs = 200;

/** Judges what is typed, and again when `version` changes. */
export function TryBox({ project, version }: { project: string; version: string }) {
  const [kind, setKind] = useState<ToolKind>("shell");
  const [mode, setMode] = useState<Mode>("ask");
  const [typed, setTyped] = useState("");
  const [text, setText] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setText(typed.trim()), pauseMs);
    return () => clearTimeout(timer);
  }, [typed]);
  const { data: trial, problem } = useQuery("rules.try", text ? { project, mode, kind, text } : undefined, version);
  return (
    <Group title="Try a call" about="See what an agent would meet. Nothing is run.">
      <li className="rule-fields">
        <SelectField label="Kind of call" options={kinds} value={kind} onChoose={setKind} />
        <TextField
          label="Call"
          placeholder={examples[kind]}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <SelectField<Mode> label="In mode" options={modeLabels} value={mode} onChoose={setMode} />
      </li>
      <li className="rule-trial" aria-live="polite">
        {problem ? (
          <ProblemView problem={problem} />
        ) : trial ? (
          <Outcome trial={trial} />
        ) : (
          <span className="dim">The decision shows here.</span>
        )}
      </li>
    </Group>
  );
}

const outcomes = { allow: "Runs.", ask: "Asks you.", deny: "Denied." };

function Outcome({ trial: { action, by, reason, losses, unchecked } }: { trial: RuleTrial }) {
  return (
    <>
      <p>
        <b className={tones[action]}>{by === "reviewer" ? "Goes to the reviewer." : outcomes[action]}</b>{" "}
        <CodeText text={reason} />
        {unchecked && " A guard would first check the remote for commits that it overwrites."}
      </p>
      {losses && <Losses losses={losses} />}
    </>
  );
}
