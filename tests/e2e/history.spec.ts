import { readFile } from "node:fs/promises";
import { expect, type Step, test } from "./fixtures";
import { builtInModels } from "./support/model";

test("calls are listed, filtered, opened and exported", async ({ app, page, server, model, checkScreen }) => {
  const list = page.getByRole("region", { name: "Tool calls" });
  const row = (name: string | RegExp) => list.getByRole("button", { name });
  const totals = app.main.getByRole("status").filter({ hasText: "call" });
  const { id } = await app.addThread({ backend: "native", model: builtInModels.messages, mode: "full" }, "Fix notes");
  await app.sidebar.getByRole("link", { name: "Tool history" }).click();
  await expect(app.main.getByText("No tool calls yet")).toBeVisible();

  const gate = model.gate();
  const steps: Step[] = [
    { calls: Array.from({ length: 70 }, (_, n) => ({ read: n === 0 ? "README.md" : "notes.txt" })) },
    { edit: { path: "notes.txt", old: "two", new: "2" } },
    { shell: "echo broken | tr a-z A-Z; exit 3" },
    { gate: gate.name, shell: "echo later" },
    { say: "Done." },
  ];
  await server.call("thread.send", { thread: id, text: await model.script("Fix the notes.", steps) });
  await expect(totals).toHaveText("72 calls · 1 failed");
  await row(/Run echo broken.* exit 3 .*mode Built-in Fix notes/).click();
  await expect(list.getByText("BROKEN", { exact: true })).toBeVisible();
  await row("Raw event").click();
  await expect(list).toContainText('"tool": "bash"');
  await checkScreen("history");

  await row(/Run echo broken/).press("ArrowDown");
  await expect(row(/Edit notes.txt/)).toBeFocused();
  await expect(async () => {
    await page.keyboard.press("End");
    await expect(row(/Read README.md/)).toBeFocused({ timeout: 500 });
  }).toPass();
  await expect(row(/Read README.md/)).toBeInViewport();
  const place = await row(/Read README.md/).boundingBox();
  await gate.release();
  await expect(app.main.getByRole("button", { name: "1 new call" })).toBeVisible();
  await expect.poll(() => row(/Read README.md/).boundingBox()).toEqual(place);
  await app.main.getByRole("button", { name: "1 new call" }).click();
  await expect(row(/Run echo later ok/)).toBeFocused();

  await app.main.getByLabel("Kind").selectOption("Commands");
  await app.main.getByLabel("Search commands").fill("broke");
  await expect(totals).toHaveText("1 call · 1 failed");
  await page.reload();
  const [saved] = await Promise.all([page.waitForEvent("download"), app.main.getByText("Export CSV").click()]);
  expect(await readFile(await saved.path(), "utf8")).toMatch(/^\ufefftime,.*\r\n.*"echo broken.*\r\n$/);
  await page.goBack();
  await expect(totals).toHaveText("2 calls · 1 failed");
  await expect(app.main.getByLabel("Search commands")).toHaveValue("");
  await app.main.getByLabel("File").fill("notes");
  await app.main.getByRole("button", { name: "Clear the filters" }).click();
  await page.setViewportSize({ width: 420, height: 800 });
  await row(/Edit notes.txt/).click();
  await expect(list.getByText("Allowed by the mode")).toBeVisible();
  await checkScreen("history-narrow");

  await page.setViewportSize({ width: 1280, height: 800 });
  await list.getByRole("link", { name: "Open in thread" }).click();
  await expect(page.getByRole("region", { name: "Timeline" }).getByText("Edit", { exact: true })).toBeInViewport();
  await app.main.getByRole("button", { name: "Calls", exact: true }).click();
  await expect(totals).toHaveText("73 calls · 1 failed");
  await checkScreen("history-tab");
});

test("a call that waits for approval is not shown as running", async ({ app, page, model }) => {
  await app.openThread({ backend: "native" });
  await app.send(await model.script("Wait.", [{ shell: "touch made; sleep 600" }]));
  await expect(app.main.getByRole("button", { name: "Calls" })).toHaveText("Calls");
  await app.main.getByRole("button", { name: "Calls" }).click();
  const row = page.getByRole("region", { name: "Tool calls" }).getByRole("button", { name: /touch made/ });
  await expect(row).toContainText("asks you");
  await app.main.getByRole("button", { name: "Allow", exact: true }).click();
  await expect(row).toContainText("running");
});
