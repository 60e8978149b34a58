import { isDesktop, native } from "./native";
import type { Download } from "./types.gen";

/** Streams a file that the server has offered to disk: as a browser's download, or in the window to where the user says. */
export async function download(file: Download) {
  if (isDesktop) await native.save(file);
  else Object.assign(document.createElement("a"), { href: file.path, download: file.name }).click();
}
