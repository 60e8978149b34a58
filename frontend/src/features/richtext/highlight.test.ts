import { expect, test, vi } from "vitest";
import { highlight, loadLanguage } from "./highlight";
import { type LanguageName, languageOf, languages } from "./languages";

vi.mock("../../api/client", () => ({}));

test.each(Object.keys(languages) as LanguageName[])("%s loads and keeps the code as it is", async (name) => {
  const code = 'if x < 1 { /* a\nb */ return "<&amp;>" } # c\n\n$y = `z`';
  const lines = highlight(code, name, await loadLanguage(name));
  expect(lines.map((spans) => spans.map((span) => span.text).join("")).join("\n")).toBe(code);
});

test("a comment keeps its colour across lines", async () => {
  expect(highlight("/* a\nb */ return", "go", await loadLanguage("go"))).toEqual([
    [{ text: "/* a", className: "code-comment" }],
    [{ text: "b */", className: "code-comment" }, { text: " " }, { text: "return", className: "code-keyword" }],
  ]);
});

test.each([
  ["TS", "typescript"],
  ["/a.b/Dockerfile", "docker"],
  ["C:\\src\\main.test.py", "python"],
  ["constructor", undefined],
  ["", undefined],
])("%s is %s", (name, language) => {
  expect(languageOf(name)).toBe(language);
});
