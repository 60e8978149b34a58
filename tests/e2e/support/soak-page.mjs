// The page that tests/soak keeps open. Each line of stdin is an order, and each of stdout says what was amiss.
import { createInterface } from "node:readline";
import { chromium } from "@playwright/test";
import which from "which";

const browser = await chromium.launch({ executablePath: which.sync(process.env.CHROMIUM ?? "chromium") });
// Tall enough to hold every row, so that two views can be compared whole.
const context = await browser.newContext({ viewport: { width: 1100, height: 8000 } });
context.setDefaultTimeout(Number(process.argv[2]));
const errors = [];
context.on("weberror", (event) => errors.push(event.error().stack));
const page = await context.newPage();

async function read(view) {
  const parts = [view.getByRole("navigation", { name: "Threads" }), view.getByRole("main")];
  return (await Promise.all(parts.map((part) => part.ariaSnapshot()))).join("\n").split("\n");
}

const orders = {
  async show(origin, token, thread) {
    await page.goto(`${origin}/#${page.url() === "about:blank" ? `token=${token}&` : ""}thread=${thread}`);
    await page.getByLabel("Message", { exact: true }).or(page.getByText("This thread is archived.")).waitFor();
  },

  async refuse(words) {
    const composer = page.getByLabel("Message", { exact: true });
    const text = "No room. ".repeat(10_000);
    await composer.fill(text);
    await composer.press("Enter");
    await page.getByRole("alert").filter({ hasText: words }).first().waitFor();
    await page.waitForFunction(([field, text]) => field.value === text, [await composer.elementHandle(), text]);
    await composer.fill("");
  },

  async compare(words) {
    const dismiss = page.getByRole("alert").filter({ hasText: words }).getByRole("button", { name: "Dismiss" });
    while (await dismiss.count()) await dismiss.first().click();
    const fresh = await context.newPage();
    try {
      await fresh.goto(page.url());
      await fresh.getByRole("region", { name: "Timeline" }).waitFor();
      let amiss = "";
      for (let attempt = 0; attempt < 10; attempt++) {
        const [open, loaded] = await Promise.all([read(page), read(fresh)]);
        const at = [...open, undefined].findIndex((line, index) => line !== loaded[index]);
        if (at < 0) return "";
        const around = (lines) => lines.slice(Math.max(0, at - 3), at + 8).join("\n");
        amiss = `\nopen:\n${around(open)}\nfresh:\n${around(loaded)}`;
        await page.waitForTimeout(100);
      }
      return amiss;
    } finally {
      await fresh.close();
    }
  },
};

const withPage = async (error) => `${error}\n${page.url()}\n${await page.locator("body").ariaSnapshot()}`;

for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...words] = JSON.parse(line);
  const amiss = await orders[name](...words).catch(withPage);
  console.log(JSON.stringify(errors.join("\n") || amiss || ""));
}
await browser.close();
