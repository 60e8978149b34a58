import { CornerLeftUp, Folder, FolderGit2, FolderOpen } from "lucide-react";
import { useState } from "react";
import { useOnline } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { useApp } from "../../state/app";
import { Button } from "../../ui/Button";
import { Chooser } from "../../ui/Chooser";
import { Dialog } from "../../ui/Dialog";
import { formatPath } from "../../ui/format";
import { ProblemView } from "../../ui/ProblemView";
import { useAction } from "../../ui/useAction";
import "./projects.css";

export interface FolderRequest {
  title: string;
  submitLabel: string;
  /** A rejection is shown to the user, who can pick again. */
  onPick: (path: string) => Promise<unknown>;
}

/** Enter goes into the highlighted folder, and picks the typed one when none is highlighted. */
export function FolderPicker({ title, submitLabel, onPick, onClose }: FolderRequest & { onClose: () => void }) {
  const home = useApp((app) => app.home);
  const separator = home.includes("\\") ? "\\" : "/";
  const online = useOnline();
  const [text, setText] = useState(`~${separator}`);
  const [moved, setMoved] = useState<number>();
  const { data, loading, problem: unlisted } = useQuery("folders.list", { path: text });
  const { busy, problem: refused, run, reset } = useAction();

  function type(typed: string) {
    setText(typed);
    setMoved(undefined);
    reset();
  }
  const enter = (path: string) => type(formatPath(path, home).replace(/[/\\]?$/, separator));
  const pick = (path: string) => run(() => onPick(path).then(onClose));

  const completing = !!data && isPartial(text, data.dir);
  const entries = [
    ...(data?.folders ?? []).map((folder) => ({ ...folder, icon: folder.git ? FolderGit2 : Folder })),
    ...(data?.parent && !completing
      ? [{ name: "Parent folder", path: data.parent, icon: CornerLeftUp, git: false }]
      : []),
  ];
  const active = loading ? -1 : (moved ?? (completing ? 0 : -1));
  const highlighted = entries[active]?.path;
  const problem = refused ?? (loading ? undefined : unlisted);

  return (
    <Dialog title={title} size="wide" onClose={onClose}>
      <div className="folder-picker card">
        <Chooser
          label="Folder"
          icon={FolderOpen}
          text={text}
          onText={type}
          choices={entries.map(({ name, path, icon, git }) => ({
            key: path,
            icon,
            label: name,
            note: git && "git",
            choose: () => enter(path),
          }))}
          active={active}
          onActive={setMoved}
          onEnter={() => (highlighted ? enter(highlighted) : pick(text))}
        >
          {problem ? (
            <ProblemView problem={problem} />
          ) : online ? (
            data && !data.folders && (completing ? "No folder starts with that." : "It holds no folders.")
          ) : (
            "Folders can be listed once the server is back."
          )}
        </Chooser>
      </div>
      <div className="hstack">
        <p className="grow dim small">
          {highlighted ? "Enter goes into the highlighted folder." : "Type a path or use ↑ ↓. Enter picks this folder."}
        </p>
        <Button variant="primary" disabled={busy || !online} onClick={() => pick(highlighted ?? text)}>
          {submitLabel}
        </Button>
      </div>
    </Dialog>
  );
}

/** Whether the text ends in the start of a name, so that the folder which was listed is the one above. */
function isPartial(text: string, listed: string): boolean {
  const lastName = (path: string) => path.trim().split(/[/\\]/).at(-1) ?? "";
  return !["", "~", "..", lastName(listed)].includes(lastName(text));
}
