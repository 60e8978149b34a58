import { call } from "../../api/client";
import { amendRoute, useApp } from "../../state/app";
import { toast } from "../../ui/toast";
import { pickFolder } from "./pickFolder";

/** Asks where a project's folder is now. If that is another project, the threads join it, and the screen follows them. */
export function askToRelink(project: string) {
  async function relink(path: string) {
    const { route } = useApp.getState();
    const moved = await call("project.relink", { project, path });
    if (route.settings === project) amendRoute({ settings: moved.id });
    if (route.project === project) amendRoute({ project: moved.id });
    toast("Relinked", { detail: `Its threads now work in ${moved.path}` });
  }
  pickFolder({ title: "Choose the project's folder", submitLabel: "Relink", onPick: relink });
}
