import { useRef } from "react";
import type { Agent, Mode, Settings } from "../../api/types.gen";
import { chosenMode, lastChoices, settingsFor } from "./lastSettings";

/** Returns the settings for a change of agent. Going back restores those that were left, and a mode that had to be lowered. */
export function useAgentChoice(current: Settings, earlier: Settings[] = []): (agent: Agent) => Settings {
  const left = useRef<Settings[]>([]);
  const lowered = useRef<{ from: Mode; to: Mode }>(undefined);
  return (agent) => {
    left.current = [current, ...left.current.filter(({ backend }) => backend !== current.backend)];
    const mode = lowered.current?.to === current.mode ? lowered.current.from : chosenMode(current);
    const settings = settingsFor(agent, mode, [...left.current, ...earlier, ...lastChoices()]);
    lowered.current = settings.mode === mode ? undefined : { from: mode, to: settings.mode };
    return settings;
  };
}
