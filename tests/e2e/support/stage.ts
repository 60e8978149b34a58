import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { stageBinary, startProgram } from "./program";

/** A scratch machine, as tests/stage describes it. */
export interface Stage {
  root: string;
  home: string;
  reinsHome: string;
  /** A git repository named "project" in the home folder, with README.md and notes.txt. */
  project: string;
  /** Leads the PATH and holds links to the harnesses. */
  bin: string;
  /** Holds launchers of OpenCode and Gemini CLI, which are not on the PATH. */
  spare: string;
  env: Record<string, string>;
  model: string;
  control: string;
  /** Writes a file and the folders above it. A relative path is taken from the project. */
  write: (path: string, content: string | Buffer) => Promise<void>;
  read: (path: string) => Promise<string>;
  close: () => Promise<unknown>;
}

export async function startStage(): Promise<Stage> {
  const { child, firstLine, exited } = await startProgram(stageBinary, []);
  const described: Stage = JSON.parse(firstLine);
  return {
    ...described,
    async write(path, content) {
      const file = resolve(described.project, path);
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, content);
    },
    read: (path) => readFile(resolve(described.project, path), "utf8"),
    close() {
      child.stdin?.end();
      return exited;
    },
  };
}
