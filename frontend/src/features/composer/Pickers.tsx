import { ChevronDown, Settings2 } from "lucide-react";
import { Suspense } from "react";
import type { Agent, Mode, Settings } from "../../api/types.gen";
import { navigate, useAgent, useAgentLabel, useApp } from "../../state/app";
import { Button, type ButtonProps } from "../../ui/Button";
import { formatKeys } from "../../ui/keys";
import { lazyPart } from "../../ui/lazyPart";
import { Menu, type MenuItem } from "../../ui/Menu";
import { askForModel } from "../models/dialogs";
import { Listed } from "../palette/actions";
import { keys } from "../palette/keys";
import { effortLabel, fitted, modelOf, modes } from "./settings";
import { useAgentChoice } from "./useAgentChoice";
import "./pickers.css";

const ProfilePicker = lazyPart(() => import("../tuning/ProfilePicker"));

interface Props {
  settings: Settings;
  /** How each agent last took a turn of the thread. */
  earlier: Settings[] | undefined;
  onChange: (settings: Settings) => void;
  /** Lists the choices in the palette. */
  listed?: boolean;
  /** Shows the model chooser, where it must not replace an open dialog. */
  onAskModel?: typeof askForModel;
}

/** Who takes the next turn, and how. */
export function Pickers({ settings, earlier, onChange, listed, onAskModel = askForModel }: Props) {
  const agents = useApp((app) => app.agents);
  const agent = useAgent(settings.backend);
  const label = useAgentLabel(settings.backend);
  const model = modelOf(agent, settings);
  const modelLabel = model?.label ?? settings.model ?? "Default";
  const effort = settings.effort || model?.defaultEffort;
  const choose = useAgentChoice(settings, earlier);

  // An agent that was never installed is no choice; Settings says how to get it.
  const offers = agents.filter((offer) => offer === agent || offer.problem?.code !== "missing" || offer.config.path);
  const agentItems = offers.map((offer): MenuItem => {
    const checked = offer === agent;
    const onSelect = () => checked || onChange(choose(offer));
    return { label: offer.traits.label, description: standingOf(offer), disabled: !!offer.problem, checked, onSelect };
  });
  const setUp = { label: "Set up agents…", icon: Settings2, onSelect: () => navigate({ settings: "agents" }) };
  const modelItems = agent?.info.models?.map((offer) => ({
    label: offer.label,
    description: offer.description,
    checked: offer === model,
    onSelect: () => onChange(fitted(agent, { ...settings, model: offer.id })),
  }));
  // A harness that names no default leaves the choice to its model, and there must be a way back to that.
  const efforts = model?.efforts && (model.defaultEffort ? model.efforts : [undefined, ...model.efforts]);
  const effortItems = efforts?.map((offer) => ({
    label: effortLabel(offer ?? "default"),
    checked: offer === effort,
    onSelect: () => onChange({ ...settings, effort: offer }),
  }));

  const askModel = () =>
    agent &&
    onAskModel({
      title: "Model",
      current: model?.id,
      onChoose: (id) => onChange(fitted(agent, { ...settings, model: id })),
    });
  const offered = agent?.traits.modes ?? [settings.mode];
  const setMode = (mode: Mode) => onChange({ ...settings, mode });
  const groups = {
    Agent: agentItems,
    Model: agent?.traits.builtIn ? [{ label: "Choose…", description: modelLabel, onSelect: askModel }] : modelItems,
    Effort: effortItems,
    Mode: modeItems(settings.mode, offered, setMode),
  };

  return (
    <div className="pickers">
      {listed &&
        Object.entries(groups).map(([group, items]) => <Listed key={group} group={group} actions={items ?? []} />)}
      <Picker
        name="Agent"
        value={label}
        className="picker-agent"
        items={[...agentItems, { ...setUp, separated: true }]}
      />
      {agent?.traits.builtIn ? (
        <PickerButton name="Model" value={modelLabel} aria-haspopup="dialog" onClick={askModel} />
      ) : (
        modelItems && <Picker name="Model" value={modelLabel} items={modelItems} />
      )}
      {effortItems && <Picker name="Effort" value={effortLabel(effort ?? "default effort")} items={effortItems} />}
      <Suspense>
        {agent?.traits.builtIn && <ProfilePicker listed={listed} settings={settings} onChange={onChange} />}
      </Suspense>
      <ModePicker
        mode={settings.mode}
        offered={offered}
        title={`Mode (${formatKeys(keys.stepMode)})`}
        onChange={setMode}
      />
    </div>
  );
}

function standingOf({ problem, checking, info }: Agent): string | undefined {
  return problem?.message.replaceAll("`", "") ?? (checking ? "Checking…" : info.account?.label);
}

interface ModeProps {
  name?: string;
  title?: string;
  mode: Mode;
  offered: readonly Mode[];
  onChange: (mode: Mode) => void;
}

function modeItems(mode: Mode, offered: readonly Mode[], onChange: (mode: Mode) => void): MenuItem[] {
  return offered.map((offer) => {
    const { label, meaning, icon } = modes[offer];
    return {
      label,
      icon,
      description: meaning,
      checked: offer === mode,
      deliberate: offer === "full",
      onSelect: () => onChange(offer),
    };
  });
}

export function ModePicker({ name = "Mode", title, mode, offered, onChange }: ModeProps) {
  const items = modeItems(mode, offered, onChange);
  if (!offered.includes(mode)) return <Picker name={name} title={title} value="Choose a mode" items={items} />;
  const { label, icon } = modes[mode];
  return <Picker name={name} title={title} value={label} icon={icon} className={`picker-${mode}`} items={items} />;
}

interface PickerProps extends ButtonProps {
  name: string;
  value: string;
}

export function Picker({ items, ...button }: PickerProps & { items: MenuItem[] }) {
  return <Menu label={button.name} items={items} trigger={(props) => <PickerButton {...button} {...props} />} />;
}

function PickerButton({ name, title = name, value, className = "", ...rest }: PickerProps) {
  return (
    <Button variant="ghost" className={`picker ${className}`} aria-label={`${name}: ${value}`} title={title} {...rest}>
      <span className="truncate">{value}</span>
      <ChevronDown size={13} />
    </Button>
  );
}
