import { isDesktop } from "../../api/native";

/** The shortcuts that work on every screen, and `find` in a thread. A browser keeps Mod+N for itself. */
export const keys = {
  palette: "Mod+K",
  find: "Mod+F",
  newThread: isDesktop ? "Mod+N" : "Mod+Shift+O",
  settings: "Mod+,",
};
