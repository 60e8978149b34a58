import { ArrowUp, Plus, Radar, X } from "lucide-react";
import { useEffect, useState } from "react";
import { call, useOnline } from "../../api/client";
import type { PreferParams, Provider, ProviderOverview } from "../../api/types.gen";
import { useQuery } from "../../api/useQuery";
import { useApp } from "../../state/app";
import { AwaitedRow } from "../../ui/Awaited";
import { Button, IconButton } from "../../ui/Button";
import { ProblemView } from "../../ui/ProblemView";
import { useAction } from "../../ui/useAction";
import { Group, Row } from "../settings/Group";
import { askForModel, askToAddProvider } from "./dialogs";
import { useBuiltInInfo } from "./ModelChooser";
import { ProviderRow } from "./ProviderRow";
import "../agents/agents.css";
import "./models.css";

export default function ModelSettings() {
  const { data, problem, reload } = useQuery("providers.list", {});
  // Every change, also another window's, ends in a new list of agents. An endpoint that is slow is asked about again.
  useEffect(() => useApp.subscribe((app, before) => app.agents !== before.agents && reload()), [reload]);
  useEffect(() => {
    if (data?.providers?.some(({ checking }) => checking)) reload();
  }, [data, reload]);
  return (
    <>
      <Group title="Providers" about="The built-in agent needs only an API key or a local model.">
        {data?.providers?.map((status) => (
          // A test's outcome is of one set-up, and goes with it.
          <ProviderRow key={JSON.stringify([status.config, status.account])} status={status} kinds={data.kinds} />
        ))}
        {data ? <Additions overview={data} /> : <AwaitedRow problem={problem} />}
      </Group>
      {data?.providers && <Preferences overview={data} />}
    </>
  );
}

function Additions({ overview: { kinds, providers } }: { overview: ProviderOverview }) {
  const online = useOnline();
  const [found, setFound] = useState<Provider[]>();
  const { busy, problem, run } = useAction();
  const find = () => run(async () => setFound((await call("providers.find", {})) ?? []));
  const others = found?.filter(({ baseUrl }) => !providers?.some(({ address }) => address === baseUrl));
  const nothing = found?.length === 0 ? "No new server answers on the usual ports." : !providers && "None yet";
  return (
    <>
      {others?.map((provider) => (
        <Row
          key={provider.baseUrl}
          label={`Found: ${kinds.find(({ name }) => name === provider.kind)?.label}`}
          about={provider.baseUrl}
        >
          <Button
            disabled={!online}
            aria-label={`Add ${provider.name}`}
            onClick={() => run(() => call("provider.save", { config: provider, new: true }))}
          >
            Add
          </Button>
        </Row>
      ))}
      {problem && (
        <li>
          <ProblemView problem={problem} />
        </li>
      )}
      <Row
        label={
          <span className="dim" role="status">
            {busy ? "Looking…" : nothing}
          </span>
        }
      >
        <div className="hstack">
          <Button icon={Radar} disabled={!online} onClick={find}>
            Find local servers
          </Button>
          <Button icon={Plus} variant={providers ? "outline" : "primary"} disabled={!online} onClick={askToAddProvider}>
            Add a provider…
          </Button>
        </div>
      </Row>
    </>
  );
}

function Preferences({ overview: { defaultModel, fallbacks = [] } }: { overview: ProviderOverview }) {
  const disabled = !useOnline();
  const { problem, run } = useAction();
  const automatic = useBuiltInInfo()?.models?.find((model) => model.default)?.id;
  const current = defaultModel ?? automatic;
  const prefer = (change: PreferParams) => run(() => call("models.prefer", { defaultModel, fallbacks, ...change }));
  const without = (name: string) => fallbacks.filter((other) => other !== name);
  const chooseDefault = () =>
    askForModel({ title: "Default model", current, onChoose: (name) => prefer({ defaultModel: name }) });
  const addFallback = () =>
    askForModel({ title: "Fallback model", onChoose: (name) => prefer({ fallbacks: [...without(name), name] }) });
  return (
    <>
      {problem && <ProblemView problem={problem} />}
      <Group title="Default model" about="For a thread in which you have chosen none.">
        <Row
          label={current ? <code>{current}</code> : <span className="dim">None</span>}
          about={!defaultModel && "The first provider's usual model"}
        >
          <div className="hstack">
            {defaultModel && (
              <Button variant="ghost" disabled={disabled} onClick={() => prefer({ defaultModel: undefined })}>
                Reset
              </Button>
            )}
            <Button disabled={disabled} onClick={chooseDefault}>
              Change…
            </Button>
          </div>
        </Row>
      </Group>
      <Group title="Fallbacks" about="Tried in this order when a thread's model cannot answer. They get its context.">
        {fallbacks.map((name, index) => (
          <Row key={name} label={<code>{name}</code>}>
            <div className="hstack">
              {index > 0 && (
                <IconButton
                  icon={ArrowUp}
                  size="small"
                  label={`Try ${name} earlier`}
                  disabled={disabled}
                  onClick={() => prefer({ fallbacks: without(name).toSpliced(index - 1, 0, name) })}
                />
              )}
              <IconButton
                icon={X}
                size="small"
                label={`Remove ${name}`}
                disabled={disabled}
                onClick={() => prefer({ fallbacks: without(name) })}
              />
            </div>
          </Row>
        ))}
        <Row label={<span className="dim">{fallbacks.length === 0 && "None"}</span>}>
          <Button icon={Plus} disabled={disabled} onClick={addFallback}>
            Add a fallback…
          </Button>
        </Row>
      </Group>
    </>
  );
}
