import { isDesktop } from "../../api/native";

/** The shortcuts that work on every screen. A browser keeps Mod+N for itself. */
export const keys = {
  palette: "Mod+K",
  newThread: isDesktop ? "Mod+N" : "Mod+Shift+O",
  settings: "Mod+,",
};
