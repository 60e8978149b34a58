import { renderToStaticMarkup } from "react-dom/server";
import { expect, test, vi } from "vitest";
import { Markdown } from "./Markdown";
import { visible } from "./visible";

vi.mock("../../api/client", () => ({}));

const html = (text: string) => renderToStaticMarkup(<Markdown text={text} />).replace(/^<div[^>]*>|<\/div>$/g, "");

test.each([
  ["**a** _b_ ~~c~~ `<d>`", "<p><strong>a</strong> <em>b</em> <del>c</del> <code>&lt;d&gt;</code></p>"],
  ["&copy; &amp;lt; AT&T \\*", "<p>© &amp;lt; AT&amp;T *</p>"],
  ["3. a\n4. b", '<ol start="3"><li>a</li><li>b</li></ol>'],
  ["a<br>b", "<p>a<br/>b</p>"],
  ["<div>\n**a**</div>", "<p>&lt;div&gt;<br/><strong>a</strong>&lt;/div&gt;</p>"],
])("renders %j", (text, expected) => {
  expect(html(text)).toBe(expected);
});

test("a link finds its definition in another block", () => {
  expect(html("See [this][a].\n\nMore.\n\n[a]: https://example.com/?x=1&amp;y")).toContain(
    'href="https://example.com/?x=1&amp;y"',
  );
});

test.each([
  "<script>alert(1)</script>",
  "<img src=x onerror=alert(1)>",
  '<a href="x" onclick="x">',
  "[a](javascript:alert(1))",
  "[a](JaVa&#115;cript:alert(1))",
  "[a](<java\tscript:alert(1)>)",
  "<javascript:alert(1)>",
  "[a]\n\n[a]: data:text/html,x",
  "[a](file:///etc/passwd) [b](//example.com) [c](/socket) [d](vscode://x)",
  "![a](data:image/svg+xml,x)",
])("%j gives no element that runs, loads or leads anywhere", (text) => {
  expect(html(text).replace(/<\/?p>|<span class="markdown-path" title="[^"]*">|<\/span>/g, "")).not.toContain("<");
});

test("a remote image is only a link", () => {
  expect(html("![chart](https://example.com/a.png)")).toMatch(/^<p><a [^>]*>Image: chart<\/a><\/p>$/);
});

test("absurd nesting stays shallow", () => {
  const page = html(`${">".repeat(7000)} deep`);
  expect(page).toContain("deep");
  expect(page.split("<blockquote>").length).toBeLessThan(30);
});

test.each([
  ["rm\u202E x\u200B\r\x1b\u00A0\u{E0041}", "rmU+202E xU+200BU+000DU+001BU+00A0U+E0041"],
  ["a\u200Db\uFE0F", "aU+200DbU+FE0F"],
  ["é\t日本\n👩‍💻 ❤️", "é\t日本\n👩‍💻 ❤️"],
])("spells out what is invisible in %j", (text, shown) => {
  expect(renderToStaticMarkup(visible(text)).replace(/<[^>]*>/g, "")).toBe(shown);
});
