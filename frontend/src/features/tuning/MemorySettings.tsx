import { Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { call, useOnline } from "../../api/client";
import type { SavedText } from "../../api/types.gen";
import { useQuery } from "../../api/useQuery";
import { useApp, useProject } from "../../state/app";
import { AwaitedRow } from "../../ui/Awaited";
import { Button, IconButton } from "../../ui/Button";
import { SelectField } from "../../ui/SelectField";
import { useActions } from "../palette/actions";
import { Dreams } from "./Dreams";
import { askToDelete, askToEdit, FileRow, FolderLine, type Shelf, useReloadOnFocus } from "./textFiles";

export default function MemorySettings() {
  const online = useOnline();
  const projects = useApp((app) => app.projects);
  const [chosen, choose] = useState(latestProject);
  const project = useProject(chosen)?.id;
  const changes = useApp((app) => app.memoryChanges);
  const { data, problem, reload } = useQuery("memory.read", { project }, String(changes));
  useReloadOnFocus(reload);
  const memory = data?.project === project ? data : undefined;
  const shelf: Shelf = {
    save: (change) => call("memory.save", { project, change }),
    read: async (name) => (await call("memory.read", { project })).files?.find((file) => file.name === name),
  };
  const add = () => askToEdit({ title: "Add to memory", shelf, file: { name: "", text: "", revision: "" } });
  useActions([online && { label: "Add to this memory…", icon: Plus, onSelect: add }]);
  const owners = Object.fromEntries([["", "You, in every project"], ...projects.map(({ id, name }) => [id, name])]);
  return (
    <>
      <section className="vstack" aria-label="Memory">
        <div>
          <h2>Memory</h2>
          <p className="dim">What the Built-in agent carries from one thread to the next.</p>
        </div>
        <div className="hstack tuning-owner">
          <SelectField label="Memory of" options={owners} value={project ?? ""} onChoose={choose} />
          <Button icon={Plus} disabled={!online} onClick={add}>
            Add…
          </Button>
        </div>
        <ul className="card rows">
          {!memory && <AwaitedRow problem={problem} />}
          {memory && !memory.files && (
            <li className="dim">Nothing yet. Ask the agent to remember something, or add a file.</li>
          )}
          {memory?.files?.map((file) => (
            <MemoryRow key={file.name} file={file} shelf={shelf} />
          ))}
        </ul>
        {memory && <FolderLine folder={memory.folder} />}
      </section>
      {memory && <Dreams memory={memory} />}
    </>
  );
}

function latestProject(): string {
  const { threads, projects } = useApp.getState();
  return Object.values(threads).sort((a, b) => b.updatedAt - a.updatedAt)[0]?.project ?? projects[0]?.id ?? "";
}

function MemoryRow({ file, shelf }: { file: SavedText; shelf: Shelf }) {
  const offline = !useOnline();
  const edit = () => askToEdit({ title: `Edit ${file.name}`, shelf, file });
  const remove = () => askToDelete(shelf, file, "The agent is told with your next message. This cannot be undone.");
  return (
    <FileRow file={file} about={file.text.trim().split("\n")[0]?.slice(0, 140)}>
      <IconButton
        icon={Pencil}
        label={`Edit ${file.name}`}
        size="small"
        disabled={offline || !!file.problem}
        onClick={edit}
      />
      <IconButton icon={Trash2} label={`Delete ${file.name}`} size="small" disabled={offline} onClick={remove} />
    </FileRow>
  );
}
