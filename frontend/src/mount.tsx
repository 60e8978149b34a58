import { createRoot } from "react-dom/client";
import { App } from "./App";
import { isDesktop } from "./api/native";
import { joinWindow } from "./features/frame/desktopWindow";
import { startShortcuts } from "./features/palette/shortcuts";
import { followKeyboard } from "./ui/viewport";

startShortcuts();
if (isDesktop) joinWindow();
else followKeyboard();

createRoot(document.getElementById("root") as HTMLElement, {
  onCaughtError: (error) => console.error("A view crashed:", error),
}).render(<App />);
