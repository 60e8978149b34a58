// What a server costs, as Linux's /proc tells it.
import { readdirSync, readFileSync } from "node:fs";

const read = (pid: number, file: string) => readFileSync(`/proc/${pid}/${file}`, "utf8");
const sum = (figures: number[]) => figures.reduce((a, b) => a + b, 0);
const ofTasks = (pid: number, file: string) =>
  readdirSync(`/proc/${pid}/task`).map((task) => read(pid, `task/${task}/${file}`));

/** The total of a figure over a process and all that live below it. */
function overTree(pid: number, figure: (pid: number) => number): number {
  for (let attempts = 1; ; attempts++) {
    try {
      const children = ofTasks(pid, "children").join(" ").match(/\d+/g) ?? [];
      return figure(pid) + sum(children.map((child) => overTree(Number(child), figure)));
    } catch (error) {
      // A thread or a child ended while it was read.
      if (attempts === 3) throw error;
    }
  }
}

/** The CPU time, in ms, of a process and of all that it has run. */
export function cpuTime(pid: number): number {
  return overTree(pid, (pid) => {
    const fields = read(pid, "stat").replace(/.*\) /s, "").split(" ");
    return 10 * sum(fields.slice(11, 15).map(Number));
  });
}

/** The CPU time, in ms, of the threads that are alive. It is exact where `cpuTime` moves by 10 ms. */
export function liveCpuTime(pid: number): number {
  return overTree(pid, (pid) => sum(ofTasks(pid, "schedstat").map((line) => Number.parseInt(line, 10))) / 1e6);
}

/** The resident memory, in MiB, of a process and those below it: now, each at its peak, or without mapped files. */
export function memory(pid: number, field: "VmRSS" | "VmHWM" | "RssAnon" = "VmRSS"): number {
  return overTree(pid, (pid) => Number(new RegExp(`${field}:\\s*(\\d+)`).exec(read(pid, "status"))?.[1] ?? 0) / 1024);
}
