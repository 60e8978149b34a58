import { expect, test } from "vitest";
import { readable } from "./readable";

test("images are shortened and texts keep every character", () => {
  const data = "QUJD".repeat(2_500_000);
  const text = `C:\\new\n${"a word ".repeat(100)}`;
  expect(readable(JSON.stringify({ data, url: `data:image/png;base64,${data}`, text })).split("\n")).toEqual([
    "{",
    '  "data": "QUJDQUJDQUJDQUJDQUJDQUJD… (10.0 MB in all)",',
    '  "url": "data:image/png;base64,QUJDQUJDQUJDQUJDQUJDQUJD… (10.0 MB in all)",',
    '  "text": "C:\\\\new\\n',
    `${"a word ".repeat(100)}"`,
    "}",
  ]);
});
