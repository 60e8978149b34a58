import { ArchiveRestore, Trash2 } from "lucide-react";
import { useState } from "react";
import { call } from "../../api/client";
import type { Thread } from "../../api/types.gen";
import { useQuery } from "../../api/useQuery";
import { hrefOf, navigate, useAgentLabel, useApp, useProject } from "../../state/app";
import { AwaitedRow } from "../../ui/Awaited";
import { Button, IconButton } from "../../ui/Button";
import { formatAge } from "../../ui/format";
import { MoreRows } from "../../ui/MoreRows";
import { toast, toastError } from "../../ui/toast";
import { titleOf } from "../sidebar/sections";
import { askToDelete } from "../sidebar/threadActions";
import "./archive.css";

export default function ArchiveScreen() {
  const [title, setTitle] = useState("");
  return (
    <>
      <header className="view-header">
        <h1>Archive</h1>
      </header>
      <div className="view-body">
        <div className="column vstack">
          <input
            className="field"
            type="search"
            aria-label="Filter by title"
            placeholder="Filter by title"
            value={title}
            onChange={(event) => setTitle(event.target.value)}
          />
          <ul className="card rows" aria-label="Archived threads">
            <Page title={title.trim()} />
          </ul>
        </div>
      </div>
    </>
  );
}

/** A page of archived threads, and after it the next one once that is asked for. */
function Page({ title, cursor }: { title: string; cursor?: string }) {
  // Archiving or restoring a thread, here or anywhere, changes how many the sidebar has.
  const listed = useApp((app) => Object.keys(app.threads).length);
  const { data, problem, reload } = useQuery("threads.list", { archived: true, title, cursor }, `${listed}`);
  if (!data)
    return <AwaitedRow problem={problem} onRetry={reload} offline="The archive shows once the server is back." />;
  if (!data.threads) {
    const none = title ? "No archived thread has that title." : "Nothing is archived. A thread's menu puts it here.";
    return <li className="dim">{none}</li>;
  }
  return (
    <>
      {data.threads.map((thread) => (
        <ArchivedRow key={thread.id} thread={thread} onDeleted={reload} />
      ))}
      {data.next && (
        <MoreRows>
          <Page title={title} cursor={data.next} />
        </MoreRows>
      )}
    </>
  );
}

function ArchivedRow({ thread, onDeleted }: { thread: Thread; onDeleted: () => void }) {
  const { id, project, settings, updatedAt } = thread;
  const title = titleOf(thread);
  const facts = [useProject(project)?.name, useAgentLabel(settings.backend), formatAge(Date.now() - updatedAt)];
  async function restore() {
    await call("thread.update", { thread: id, archived: false });
    toast("Restored", {
      key: "Archived",
      detail: title,
      action: { label: "Open", run: () => navigate({ thread: id }) },
    });
  }
  return (
    <li className="hstack">
      <a className="archived-link grow" href={hrefOf({ thread: id })}>
        <span className="truncate">{title}</span>
        <span className="dim small truncate">{facts.join(" · ")}</span>
      </a>
      <Button icon={ArchiveRestore} aria-label={`Restore ${title}`} onClick={() => restore().catch(toastError)}>
        Restore
      </Button>
      <IconButton icon={Trash2} label={`Delete ${title}`} onClick={() => askToDelete(thread, onDeleted)} />
    </li>
  );
}
