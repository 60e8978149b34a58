import { execFileSync } from "node:child_process";
import { availableParallelism, cpus, release, totalmem, type } from "node:os";
import type { FullConfig, FullResult, Reporter, TestCase, TestResult } from "@playwright/test/reporter";
import harnesses from "../../harnesses/package.json" with { type: "json" };
import { reinsBinary } from "../support/program";
import { quantile, type Row, repeats, type Target } from "./rows";

/** Prints the rows of all workloads as one Markdown table. */
export default class Table implements Reporter {
  private rows: Row[] = [];
  private browser = "";

  onBegin({ projects }: FullConfig) {
    this.browser = projects[0]?.use.launchOptions?.executablePath ?? "";
  }

  onTestEnd(_: TestCase, { attachments }: TestResult) {
    for (const { name, body } of attachments) if (name === "rows") this.rows.push(...JSON.parse(String(body)));
  }

  onEnd({ status }: FullResult) {
    const head = ["Work", "Reins", "Against", "Its figure", "Ratio", "Target", "Reached"];
    const lines = [head, head.map(() => "---"), ...this.rows.map(cells)].map((row) => `| ${row.join(" | ")} |`);
    console.log(`\n${setting(this.browser)}\n\n${lines.join("\n")}`);
    if (status !== "passed") console.log("\nA workload did not finish, so rows are missing.");
  }
}

function setting(browser: string): string {
  const version = (program: string) =>
    /\S*\d\S*|dev/.exec(String(execFileSync(program, ["--version"], { stdio: "pipe" })))?.[0];
  const pinned = harnesses.dependencies;
  return [
    `${cpus()[0]?.model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()} ${release()}.`,
    `Reins ${version(reinsBinary)}, OpenCode ${pinned["opencode-ai"]}, Claude Code ${pinned["@anthropic-ai/claude-code"]},`,
    `Codex ${pinned["@openai/codex"]}, Chromium ${version(browser)}. Medians of at least ${repeats} runs.`,
  ].join(" ");
}

const digits = (figure: number) => figure.toLocaleString("en", { maximumFractionDigits: figure < 100 ? 1 : 0 });

function cells({ work, unit, against = "", target = {}, ...samples }: Row): string[] {
  const [ours, theirs] = [quantile(samples.ours, 0.5), quantile(samples.theirs ?? [], 0.5)];
  const amount = (figure: number) => (Number.isNaN(figure) ? "" : `${digits(figure)} ${unit}`.trim());
  const bounds = boundsOf(target, ours, theirs, amount);
  const reached = bounds.length === 0 ? "" : bounds.every(([, holds]) => holds) ? "yes" : "**no**";
  const wanted = bounds.map(([words]) => words).join(", ");
  return [work, amount(ours), against, amount(theirs), ratio(ours, theirs), wanted, reached];
}

function ratio(ours: number, theirs: number): string {
  if (!(ours > 0 && theirs > 0)) return "";
  return ours <= theirs ? `${digits(theirs / ours)}× less` : `${digits(ours / theirs)}× as much`;
}

function boundsOf({ times, within, under, over }: Target, ours: number, theirs: number, amount: (n: number) => string) {
  const bounds: [words: string, holds: boolean][] = [];
  if (times) bounds.push([times === 1 ? "less" : `${times}× less`, theirs >= times * ours]);
  if (within) bounds.push([`within ${within}×`, ours <= within * theirs]);
  if (under) bounds.push([amount(under) === "1" ? "none" : `under ${amount(under)}`, ours < under]);
  if (over) bounds.push([`at most ${amount(over)} more`, ours - theirs <= over]);
  return bounds;
}
