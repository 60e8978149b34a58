import { call } from "../../api/client";
import { isDesktop, native } from "../../api/native";
import { showDialog } from "../../ui/dialogs";
import { toastError } from "../../ui/toast";
import { newThread } from "../welcome/newThread";
import { FolderPicker, type FolderRequest } from "./FolderPicker";

/** Asks for a folder on the server's machine: by the system's dialog in the window, by our own picker in a browser. */
export function pickFolder(request: FolderRequest) {
  if (!isDesktop) return showDialog((close) => <FolderPicker {...request} onClose={close} />);
  native
    .pickFolder()
    .then(({ path }) => path && request.onPick(path))
    .catch(toastError);
}

export function openProject() {
  pickFolder({
    title: "Add a project",
    submitLabel: "Add project",
    onPick: async (path) => newThread((await call("project.add", { path })).id),
  });
}
