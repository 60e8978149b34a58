// An MCP server that leaves stubborn children: a plain one, one in a session of its own and one with no environment.
import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";

const stubborn = fileURLToPath(new URL("stubborn.sh", import.meta.url));
for (const options of [{}, { detached: true }, { env: {} }]) {
  spawn(stubborn, [process.env.LITTER_PORT], { stdio: "ignore", ...options }).unref();
}
await import("../../conformance/testdata/mcp.mjs");
