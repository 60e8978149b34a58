import { Import, X } from "lucide-react";
import { call } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { navigate, useApp } from "../../state/app";
import { Button, IconButton } from "../../ui/Button";
import { plural } from "../../ui/format";
import { toastError } from "../../ui/toast";
import "./imports.css";

/** Offers the agents' own history, if they have any, until the user has imported once or declined. */
export function ImportOffer() {
  const agents = useApp((app) => app.agents);
  const status = useApp((app) => app.imported?.status);
  const { data: offers = [], reload } = useQuery("import.offer", status ? undefined : {});
  if (offers.length === 0) return null;
  const labelOf = (name: string) => agents.find(({ config }) => config.name === name)?.traits.label ?? name;
  const found = offers.map(({ agent, sessions }) => `${plural(sessions, "session")} of ${labelOf(agent)}`);
  const start = () => call("import.start", {}).then(() => navigate({ settings: "import" }), toastError);
  return (
    <section className="import-offer card hstack" aria-label="Your history">
      <Import className="dim" />
      <div className="grow">
        <p>Bring your history along: {new Intl.ListFormat("en").format(found)}.</p>
        <p className="dim small">Reins only reads it. You can also do this later, in Settings.</p>
      </div>
      <Button onClick={start}>Import</Button>
      <IconButton
        icon={X}
        size="small"
        label="Not now"
        onClick={() => call("import.dismiss", {}).then(reload, toastError)}
      />
    </section>
  );
}
