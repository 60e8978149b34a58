// biome-ignore lint/style/noRestrictedImports: this is its one wrapper
import { type ComponentType, lazy as reactLazy } from "react";
import { whenServed } from "../api/client";

/** React's `lazy`, which stays suspended while the server is away and loads once it is back. */
export function lazy<Props>(load: () => Promise<{ default: ComponentType<Props> }>) {
  return reactLazy(() => whenServed().then(load));
}
