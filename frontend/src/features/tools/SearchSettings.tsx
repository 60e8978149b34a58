import { useState } from "react";
import { call, useOnline } from "../../api/client";
import type { ToolOverview } from "../../api/types.gen";
import { useQuery } from "../../api/useQuery";
import { Button } from "../../ui/Button";
import { showDialog } from "../../ui/dialogs";
import { FormDialog } from "../../ui/FormDialog";
import { SelectField } from "../../ui/SelectField";
import { TextField } from "../../ui/TextField";
import { toastError } from "../../ui/toast";
import { Group, Row } from "../settings/Group";
import { Trial } from "./Trial";

const services: Record<string, string> = {
  "": "Off",
  provider: "The provider's own",
  searxng: "SearXNG",
  brave: "Brave Search",
};
const byProvider = "For Anthropic's and OpenAI's models, at about a cent a search.";

interface Props {
  overview: ToolOverview;
  onChange: () => void;
}

export function SearchSettings({ overview, onChange }: Props) {
  const { service, url } = overview.setUp.search ?? {};
  const key = overview.searchKey && (overview.searchKey === "keyring" ? "Key in the keyring" : "Key in a private file");
  const change = () => showDialog((close) => <SearchDialog overview={overview} onChange={onChange} onClose={close} />);
  return (
    <Group title="Web search">
      <Row
        label={<span className={service ? undefined : "dim"}>{services[service ?? ""]}</span>}
        about={service === "provider" ? byProvider : [url, key].filter(Boolean).join(" · ")}
      >
        <Button disabled={!useOnline()} onClick={change}>
          {service ? "Change…" : "Set up…"}
        </Button>
      </Row>
      {service && <Allowance byProvider={service === "provider"} />}
      {service && (
        <Trial key={`${service} ${url}`} method="tools.trySearch" label="Search the web" waiting="Searching…" />
      )}
    </Group>
  );
}

/** The global rule that allows searches. */
function Allowance({ byProvider }: { byProvider: boolean }) {
  const { data, loading, reload } = useQuery("rules.list", { project: "" });
  const wanted = { action: "allow", kind: "web", pattern: "web search" } as const;
  const held = data?.find((r) => r.action === wanted.action && r.kind === wanted.kind && r.pattern === wanted.pattern);
  const toggle = () =>
    (held?.id ? call("rule.remove", { rule: held.id }) : call("rules.save", { rules: [wanted] })).then(
      reload,
      toastError,
    );
  return (
    <Row
      label={<label htmlFor="allow-search">Allow web searches without asking</label>}
      about={
        byProvider
          ? "The provider cannot ask first, so without this it searches only in full mode. Any ask or deny rule on the web turns it off."
          : "A rule for every project and agent."
      }
    >
      <input
        id="allow-search"
        className="switch"
        type="checkbox"
        checked={Boolean(held)}
        disabled={!useOnline()}
        onChange={() => loading || toggle()}
      />
    </Row>
  );
}

function SearchDialog({ overview: { setUp, searchKey }, onChange, onClose }: Props & { onClose: () => void }) {
  const [service, setService] = useState(setUp.search?.service ?? "provider");
  const url = service === setUp.search?.service ? setUp.search?.url : "";
  const save = (field: (name: string) => string) =>
    call("tools.setSearch", { search: { service: service || undefined, url: field("url") }, key: field("key") }).then(
      onChange,
    );
  return (
    <FormDialog title="Web search" submitLabel="Save" onSubmit={save} onClose={onClose}>
      <SelectField label="Service" options={services} value={service} onChoose={setService} />
      {service === "provider" && <p className="dim">{byProvider}</p>}
      {service === "searxng" && (
        <TextField
          label="Address"
          name="url"
          defaultValue={url}
          placeholder="http://localhost:8888"
          hint="Its settings.yml must list json under search.formats."
          required
        />
      )}
      {service === "brave" && (
        <>
          <TextField
            label="API key"
            name="key"
            type="password"
            placeholder={searchKey && "Leave empty to keep the saved key"}
            required={!searchKey}
          />
          <TextField label="Address" name="url" defaultValue={url} placeholder="https://api.search.brave.com" />
        </>
      )}
      {searchKey && service !== "brave" && <p className="dim">Brave's saved key is deleted.</p>}
    </FormDialog>
  );
}
