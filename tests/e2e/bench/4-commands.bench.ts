// The rows that need no browser. tests/bench measures them, and picks its own workloads by the filter.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, test } from "../fixtures";
import { reinsBinary } from "../support/program";
import { filter, record, repeats, repository } from "./rows";

test("the command line and the server", async () => {
  const flags = ["-rows", filter, "-repeats", String(repeats), "-million", `${repository}/build/bin/million`];
  const child = spawn("go", ["run", "./tests/bench", ...flags], {
    cwd: repository,
    env: { ...process.env, REINS_TEST_BINARY: reinsBinary },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  for await (const line of createInterface(child.stdout)) await record(JSON.parse(line));
  expect(await exited).toEqual([0, null]);
});
