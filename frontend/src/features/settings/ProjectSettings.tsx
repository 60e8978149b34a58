import { FolderPlus, X } from "lucide-react";
import { Suspense } from "react";
import { call } from "../../api/client";
import type { Project } from "../../api/types.gen";
import { navigate, useApp } from "../../state/app";
import { Button, IconButton } from "../../ui/Button";
import { showDialog } from "../../ui/dialogs";
import { FormDialog } from "../../ui/FormDialog";
import { formatPath } from "../../ui/format";
import { lazy } from "../../ui/lazy";
import { TextField } from "../../ui/TextField";
import { toastError } from "../../ui/toast";
import { pickFolder } from "../projects/pickFolder";
import { askToRelink } from "../projects/relink";
import { ActionSettings } from "../terminal/ActionSettings";
import { reportKeptOf } from "../worktrees/actions";
import { Group, Row } from "./Group";
import { TrustSettings } from "./PermissionSettings";

const RuleSettings = lazy(() => import("../rules/RuleSettings"));

const SetupSettings = lazy(() => import("../worktrees/SetupSettings"));

export function ProjectSettings({ project }: { project: Project }) {
  const home = useApp((app) => app.home);
  const { name, path, extraFolders = [] } = project;
  const removeFolder = (folder: string) =>
    update(project, { extraFolders: extraFolders.filter((other) => other !== folder) }).catch(toastError);

  return (
    <>
      <Group title="Project">
        <Row label={<b>{name}</b>}>
          <Button onClick={() => askToRename(project)}>Rename…</Button>
        </Row>
        <Row label={formatPath(path, home)} about="If the folder has moved, relink it. The threads follow.">
          <Button onClick={() => askToRelink(project.id)}>Relink…</Button>
        </Row>
      </Group>
      <Group title="Extra folders" about="Agents may read and edit these as if they were part of the project.">
        {extraFolders.map((folder) => (
          <Row key={folder} label={<code>{formatPath(folder, home)}</code>}>
            <IconButton
              icon={X}
              size="small"
              label={`Remove ${formatPath(folder, home)}`}
              onClick={() => removeFolder(folder)}
            />
          </Row>
        ))}
        <Row label={<span className="dim">{extraFolders.length === 0 && "None"}</span>}>
          <Button icon={FolderPlus} onClick={() => askToAddFolder(project)}>
            Add folder…
          </Button>
        </Row>
      </Group>
      <ActionSettings project={project} />
      <Suspense>
        <SetupSettings project={project} />
      </Suspense>
      <Suspense>
        <RuleSettings project={project.id} />
      </Suspense>
      <TrustSettings project={project.id} />
      <Group title="Removal">
        <Row
          label="Remove this project from Reins"
          about="Its threads and schedules are deleted. The folder is left as it is."
        >
          <Button className="bad" onClick={() => askToRemove(project)}>
            Remove…
          </Button>
        </Row>
      </Group>
    </>
  );
}

function update({ id, name, extraFolders = [] }: Project, change: { name?: string; extraFolders?: string[] }) {
  return call("project.update", { project: id, name, extraFolders, ...change });
}

export function askToAddFolder(project: Project) {
  pickFolder({
    title: "Add an extra folder",
    submitLabel: "Add folder",
    onPick: (folder) => update(project, { extraFolders: [...(project.extraFolders ?? []), folder] }),
  });
}

export function askToRename(project: Project) {
  const rename = (field: (name: string) => string) => update(project, { name: field("name") });
  showDialog((close) => (
    <FormDialog title="Rename project" submitLabel="Rename" onSubmit={rename} onClose={close}>
      <TextField
        label="Name"
        name="name"
        defaultValue={project.name}
        hint="The folder keeps its name."
        data-autofocus
      />
    </FormDialog>
  ));
}

export function askToRemove({ id, name }: Project) {
  const remove = () =>
    call("project.remove", { project: id }).then(() => {
      navigate({});
      reportKeptOf(id);
    });
  showDialog((close) => (
    <FormDialog title={`Remove ${name}?`} submitLabel="Remove project" danger onSubmit={remove} onClose={close}>
      <p>
        All its threads, archived ones too, will be stopped and deleted for good, as will its memory. The folder and its
        files stay as they are, and so does any worktree that holds work.
      </p>
    </FormDialog>
  ));
}
