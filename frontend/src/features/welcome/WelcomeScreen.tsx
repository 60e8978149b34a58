import { FolderPlus } from "lucide-react";
import { Button } from "../../ui/Button";
import { Logo } from "../../ui/Logo";
import { AgentList } from "../agents/AgentList";
import { aboutImport, ImportThreadButton } from "../export/ImportThreadButton";
import { ImportOffer } from "../imports/ImportOffer";
import { openProject } from "../projects/pickFolder";
import "./welcome.css";

/** What shows until there is a project. */
export function WelcomeScreen() {
  return (
    <div className="view-body">
      <div className="welcome column">
        <div className="vstack">
          <Logo size={40} />
          <div>
            <h1>Welcome to Reins</h1>
            <p className="welcome-lead dim">
              One window for your coding agents, on the accounts that you already have.
            </p>
          </div>
        </div>
        <section className="vstack" aria-label="Your first project">
          <h2>Your first project</h2>
          <div className="welcome-project card hstack">
            <p className="grow dim">A project is any folder that you work in. Agents ask before they change it.</p>
            <Button variant="primary" icon={FolderPlus} onClick={openProject}>
              Add a project…
            </Button>
          </div>
        </section>
        <ImportOffer />
        <AgentList />
        <div className="welcome-project card hstack">
          <p className="grow dim">{aboutImport}</p>
          <ImportThreadButton />
        </div>
      </div>
    </div>
  );
}
