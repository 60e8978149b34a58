import { Copy, Pencil, Trash2 } from "lucide-react";
import { call, useOnline } from "../../api/client";
import type { Profile } from "../../api/types.gen";
import { useQuery } from "../../api/useQuery";
import { AwaitedRow } from "../../ui/Awaited";
import { IconButton } from "../../ui/Button";
import { Group } from "../settings/Group";
import { askToDelete, askToEdit, FileRow, FolderLine, type Shelf, useReloadOnFocus } from "./textFiles";

export default function ProfileSettings() {
  const { data, problem, reload } = useQuery("profiles.list", {}, String(useOnline()));
  useReloadOnFocus(reload);
  const shelf: Shelf = {
    save: (change) => call("profiles.save", change).finally(reload),
    read: async (name) => (await call("profiles.list", {})).list.find(({ file }) => file.name === name)?.file,
  };
  return (
    <div className="vstack">
      <Group
        title="Profiles"
        about="A profile gives the Built-in agent its prompt and tools. A model gets the first that names it, unless you pick another in the composer."
      >
        {data?.list.map((profile) => <ProfileRow key={profile.file.name} profile={profile} shelf={shelf} />) ?? (
          <AwaitedRow problem={problem} />
        )}
      </Group>
      {data && <FolderLine folder={data.folder} />}
    </div>
  );
}

function ProfileRow({ profile: { file, description, shipped, cheaper }, shelf }: { profile: Profile; shelf: Shelf }) {
  const offline = !useOnline();
  const { name, text, revision: own } = file;
  const copy = () =>
    askToEdit({
      title: `Copy ${name}`,
      shelf,
      file: { name: own ? `${name}-copy` : name, text, revision: "" },
      hint: "Under the name of a shipped profile, it replaces that one. Under any name, the models that it lists get it.",
    });
  const edit = () => askToEdit({ title: `Edit ${name}`, shelf, file });
  const consequence = shipped
    ? "The shipped profile of this name applies again."
    : "Threads that use it will need another.";
  return (
    <FileRow
      file={file}
      about={[description, cheaper && `Cheaper model: ${cheaper}`].filter(Boolean).join(" ")}
      tags={own && <span className="dim">{shipped ? "· yours, in place of the shipped one" : "· yours"}</span>}
    >
      {own && (
        <>
          <IconButton
            icon={Pencil}
            label={`Edit ${name}`}
            size="small"
            disabled={offline || (!text && !!file.problem)}
            onClick={edit}
          />
          <IconButton
            icon={Trash2}
            label={`Delete ${name}`}
            size="small"
            disabled={offline}
            onClick={() => askToDelete(shelf, file, consequence)}
          />
        </>
      )}
      <IconButton icon={Copy} label={`Copy ${name} to edit`} size="small" disabled={offline} onClick={copy} />
    </FileRow>
  );
}
