import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";

const built = (name: string) => resolve(import.meta.dirname, "../../../build/bin", name);

export const reinsBinary = process.env.REINS_TEST_BINARY ?? built("reins");
export const stageBinary = process.env.REINS_TEST_STAGE ?? built("stage");

export interface Program {
  child: ChildProcess;
  firstLine: string;
  exited: Promise<unknown>;
}

/** Starts a program and waits for its first line of output. */
export async function startProgram(path: string, args: string[], env?: Record<string, string>): Promise<Program> {
  const child = spawn(path, args, { env });
  child.stderr.on("data", (chunk) => process.stderr.write(chunk));
  const exited = once(child, "exit");
  const [firstLine] = await Promise.race([
    once(createInterface(child.stdout), "line"),
    exited.then(([code]) => Promise.reject(new Error(`${path} exited with ${code} before it printed a line`))),
  ]);
  return { child, firstLine, exited };
}
