import { FolderX, ShieldAlert, X } from "lucide-react";
import { whenServed } from "../../api/client";
import type { PlaceRef } from "../../api/types.gen";
import { useApp, useProject } from "../../state/app";
import { setPreferences, usePreferences } from "../../state/appPreferences";
import { Button, IconButton } from "../../ui/Button";
import { formatPath } from "../../ui/format";
import { ProblemView } from "../../ui/ProblemView";
import { toastError } from "../../ui/toast";
import { askToRelink } from "./relink";
import { useTrust } from "./useTrust";
import "./projects.css";

/** Says that a project's own agent configuration is not being loaded, or that its folder is gone. Else it renders nothing. */
export function TrustNotice(place: PlaceRef) {
  return <Notice key={place.project} {...place} />;
}

function Notice({ project, thread }: PlaceRef) {
  const { data: trust, problem } = useTrust(project, thread);
  const declined = usePreferences(({ declinedTrust }) => declinedTrust[project]);
  if (problem) return <ProblemView problem={problem} />;
  if (trust?.missing) return <MissingFolder project={project} />;
  if (!trust || trust.trusted || trust.hash === declined) return null;
  const decline = () =>
    setPreferences(({ declinedTrust }) => ({ declinedTrust: { ...declinedTrust, [project]: trust.hash } }));

  return (
    <section className="trust-notice card hstack" aria-label="Project trust">
      <ShieldAlert className="ask" />
      <p className="grow">
        {trust.changed
          ? "This project's agent configuration has changed since you trusted it."
          : "This project has its own agent configuration."}{" "}
        <span className="dim">It stays off until you trust it.</span>
      </p>
      <Button
        size="small"
        onClick={() =>
          whenServed()
            .then(() => import("./TrustDialog"))
            .then((dialog) => dialog.reviewTrust(project, thread), toastError)
        }
      >
        Review…
      </Button>
      <IconButton icon={X} size="small" label="Leave it off" onClick={decline} />
    </section>
  );
}

function MissingFolder({ project }: { project: string }) {
  const home = useApp((app) => app.home);
  const path = useProject(project)?.path ?? "";
  return (
    <section className="trust-notice card hstack" aria-label="Project folder">
      <FolderX className="ask" />
      <p className="grow">
        The folder <code className="code-text">{formatPath(path, home)}</code> is not on this machine.
      </p>
      <Button size="small" onClick={() => askToRelink(project)}>
        Choose a folder…
      </Button>
    </section>
  );
}
