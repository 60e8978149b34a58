import { type ReactNode, useEffect, useState } from "react";
import { ProblemError, problemOf } from "../../api/client";
import type { SavedText, TextChange } from "../../api/types.gen";
import { useApp } from "../../state/app";
import { CopyButton } from "../../ui/CopyButton";
import { showDialog } from "../../ui/dialogs";
import { FormDialog } from "../../ui/FormDialog";
import { formatPath } from "../../ui/format";
import { ProblemView } from "../../ui/ProblemView";
import { LinesField, TextField } from "../../ui/TextField";
import { visible } from "../richtext/visible";
import "./tuning.css";

/** A folder of Markdown files on the server. */
export interface Shelf {
  save: (change: TextChange) => Promise<unknown>;
  read: (name: string) => Promise<SavedText | undefined>;
}

interface EditorProps {
  title: string;
  shelf: Shelf;
  /** One with no revision is new, and can be named. */
  file: SavedText;
  hint?: string;
}

export function askToEdit(props: EditorProps) {
  showDialog((close) => <Editor {...props} onClose={close} />);
}

/** If the file has changed meanwhile, it shows that version beside the user's, and only then saves over it. */
function Editor({ title, shelf, file, hint, onClose }: EditorProps & { onClose: () => void }) {
  const [text, setText] = useState(file.text);
  const [theirs, setTheirs] = useState<SavedText>();
  async function save(field: (name: string) => string) {
    const name = file.revision ? file.name : field("name").replace(/\.md$/, "");
    try {
      await shelf.save({ name, text, revision: (theirs ?? file).revision });
    } catch (error) {
      const problem = problemOf(error);
      if (problem.code !== "conflict" || !file.revision) throw error;
      setTheirs((await shelf.read(name)) ?? { name, text: "", revision: "" });
      throw new ProblemError({ ...problem, remedy: "Take what you want from it into your text, and save again." });
    }
  }
  return (
    <FormDialog title={title} size="wide" submitLabel="Save" onSubmit={save} onClose={onClose}>
      {!file.revision && <TextField label="Name" name="name" defaultValue={file.name} hint={hint} required />}
      <LinesField label="Text" rows={theirs ? 8 : 16} value={text} onChange={(event) => setText(event.target.value)} />
      {theirs && (
        <LinesField label="The file as it is now" rows={6} value={theirs.text} placeholder="Deleted" readOnly />
      )}
    </FormDialog>
  );
}

export function askToDelete(shelf: Shelf, { name, revision }: SavedText, consequence: string) {
  const remove = () => shelf.save({ name, revision });
  showDialog((close) => (
    <FormDialog title={`Delete ${name}?`} submitLabel="Delete" danger onSubmit={remove} onClose={close}>
      <p>{consequence}</p>
    </FormDialog>
  ));
}

/** An editor may have changed the files while the window was left. */
export function useReloadOnFocus(reload: () => void) {
  useEffect(() => {
    addEventListener("focus", reload);
    return () => removeEventListener("focus", reload);
  }, [reload]);
}

interface FileRowProps {
  file: SavedText;
  about?: string;
  tags?: ReactNode;
  /** The actions. */
  children: ReactNode;
}

/** A file that opens to show its text. */
export function FileRow({ file, about, tags, children }: FileRowProps) {
  return (
    <li className="vstack tuning-file" aria-label={file.name}>
      <details>
        <summary>
          <b>{file.name}</b> {tags}
          {about && <span className="dim small tuning-about">{about}</span>}
        </summary>
        <pre className="mono small">{visible(file.text)}</pre>
      </details>
      <div className="hstack tuning-actions">{children}</div>
      {file.problem && <ProblemView problem={{ ...file.problem, remedy: undefined }} />}
    </li>
  );
}

export function FolderLine({ folder }: { folder: string }) {
  const home = useApp((app) => app.home);
  return (
    <p className="hstack dim small">
      <span className="truncate">
        Kept in <span className="mono">{formatPath(folder, home)}</span>
      </span>
      <CopyButton text={folder} label="Copy the folder's path" />
    </p>
  );
}
