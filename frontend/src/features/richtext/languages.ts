import type { Syntax } from "refractor/core";

interface Language {
  /** Other fence names, file extensions and file names that mean it. */
  aliases: string;
  load: () => Promise<{ default: Syntax }>;
}

export const languages = {
  bash: { aliases: "sh shell zsh console .bashrc .zshrc", load: () => import("refractor/bash") },
  c: { aliases: "h", load: () => import("refractor/c") },
  cpp: { aliases: "c++ cc cxx hpp", load: () => import("refractor/cpp") },
  csharp: { aliases: "cs c#", load: () => import("refractor/csharp") },
  diff: { aliases: "patch", load: () => import("refractor/diff") },
  docker: { aliases: "dockerfile", load: () => import("refractor/docker") },
  elixir: { aliases: "ex exs", load: () => import("refractor/elixir") },
  go: { aliases: "golang", load: () => import("refractor/go") },
  hcl: { aliases: "tf terraform", load: () => import("refractor/hcl") },
  java: { aliases: "", load: () => import("refractor/java") },
  json: { aliases: "jsonc json5 jsonl", load: () => import("refractor/json") },
  kotlin: { aliases: "kt kts", load: () => import("refractor/kotlin") },
  lua: { aliases: "", load: () => import("refractor/lua") },
  makefile: { aliases: "make mk", load: () => import("refractor/makefile") },
  markdown: { aliases: "md mdx", load: () => import("refractor/markdown") },
  markup: { aliases: "html xml svg vue svelte", load: () => import("refractor/markup") },
  php: { aliases: "", load: () => import("refractor/php") },
  powershell: { aliases: "ps1 pwsh", load: () => import("refractor/powershell") },
  python: { aliases: "py pyi", load: () => import("refractor/python") },
  ruby: { aliases: "rb gemfile", load: () => import("refractor/ruby") },
  rust: { aliases: "rs", load: () => import("refractor/rust") },
  scss: { aliases: "css less", load: () => import("refractor/scss") },
  sql: { aliases: "", load: () => import("refractor/sql") },
  swift: { aliases: "", load: () => import("refractor/swift") },
  toml: { aliases: "ini", load: () => import("refractor/toml") },
  tsx: { aliases: "jsx js javascript mjs cjs", load: () => import("refractor/tsx") },
  typescript: { aliases: "ts mts cts", load: () => import("refractor/typescript") },
  yaml: { aliases: "yml", load: () => import("refractor/yaml") },
} satisfies Record<string, Language>;

export type LanguageName = keyof typeof languages;

const byAlias = new Map<string, LanguageName>();
for (const name of Object.keys(languages) as LanguageName[]) {
  for (const alias of `${name} ${languages[name].aliases}`.trim().split(" ")) byAlias.set(alias, name);
}

/** The language that a fence's name or a file's path stands for. */
export function languageOf(nameOrPath: string): LanguageName | undefined {
  const name = nameOrPath.toLowerCase().replace(/.*[\\/]/, "");
  return byAlias.get(name) ?? byAlias.get(name.slice(name.lastIndexOf(".") + 1));
}
