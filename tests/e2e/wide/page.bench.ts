// What large inputs cost the page, in ms. tests/wide has the server's side.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { meter, shown } from "../bench/meter";
import { test } from "../fixtures";
import { Timeline } from "../support/timeline";

const goRoot = execFileSync("go", ["env", "GOROOT"], { encoding: "utf8" }).trim();
const source = readFileSync(`${goRoot}/src/net/http/server.go`, "utf8");
const filled = (text: string, size: number) => text.repeat(Math.ceil(size / text.length)).slice(0, size);
const prose = source.replace(/(?:^\/\/.*\n)+/gm, (comment) => `\`\`\`\n\n${comment.replaceAll("// ", "")}\n\`\`\`go\n`);
const timeline = "[aria-label=Timeline]";

/** Prints a table's head, and returns the function that prints a row. */
function table(page: Page, title: string) {
  const print = (name: string, ...cells: (string | number)[]) =>
    console.log(`| ${name.padEnd(52)} | ${cells.map((cell) => String(cell).padStart(11)).join(" | ")} |`);
  console.log();
  print(title, "Wall ms", "Page CPU ms", "Long tasks");
  console.log("|---|--:|--:|--:|");
  // A meter does not outlast its document.
  return async (name: string, work: () => Promise<unknown>, metered = true) => {
    const [spent, began] = [metered ? await meter(page) : undefined, Date.now()];
    await work();
    const [wall, cost] = [Date.now() - began, await spent?.()];
    print(name, wall, cost?.pageCpu.toFixed() ?? "", cost?.longTasks ?? "");
  };
}

for (const share of [0.1, 1]) {
  test(`${share} of each input`, async ({ app, page, model, stage }) => {
    const row = table(page, `In Chromium, inputs times ${share}`);
    const open = () => app.openThread({ backend: "native", mode: "full" }, "Large");
    const sees = (text: string) => shown(page, { selector: timeline, text });
    const reload = (text: string) => row("Reload on it", () => page.reload().then(() => sees(text)), false);

    await open();
    const say = `${filled(`\`\`\`go\n${prose}\`\`\`\n`, share * 2 ** 20)}\n\`\`\`\n\nThe last words.`;
    const prompt = await model.script("Say a lot.", [{ say, chunk: 512, paceMs: 2 }]);
    await row("A reply of 1 MB streams", () => app.send(prompt).then(() => sees("The last words.")));
    await reload("The last words.");

    await open();
    await stage.write("output", filled(source, share * 100 * 2 ** 20));
    const flood = await model.script("Print a lot.", [{ shell: "cat output; rm output" }, { say: "Printed." }]);
    await row("A call prints 100 MB", () => app.send(flood).then(() => sees("Printed.")));
    await row("Show all that is kept of it", async () => {
      const view = new Timeline(page);
      await view.folds.click();
      await (await view.open("cat output")).getByRole("button", { name: "Show all" }).click();
      await shown(page, { selector: ".output-whole pre" });
    });

    await open();
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    const frame = () => page.evaluate(() => new Promise(requestAnimationFrame));
    const copy = (size: number) =>
      page.evaluate((text) => navigator.clipboard.writeText(text), filled(source, share * size));
    await copy(100_000);
    await row("Paste 100 kB", () => app.composer.press("Control+v").then(frame));
    await row("Type a key after it", () => page.keyboard.press(".").then(frame));
    await copy(10 * 2 ** 20);
    await row("Paste 10 MB", () =>
      app.composer.press("Control+v").then(() => shown(page, { selector: "[aria-label='Remove pasted.txt']" })),
    );
    await row("Send both", () => page.keyboard.press("Enter").then(() => sees("scripted reply")));

    await open();
    const lines = source.split("\n");
    await stage.write(
      "notes.txt",
      Array.from({ length: share * 20_000 }, (_, n) => lines[n % lines.length]).join("\n"),
    );
    await row("Open Changes on 20,000 lines", async () => {
      await page.evaluate(() => location.replace(`${location.hash}&tab=changes&scope=uncommitted`));
      await shown(page, { selector: ".review-row" });
    });
  });
}
