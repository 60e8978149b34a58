import { readFile } from "node:fs/promises";
import { expect, test } from "./fixtures";
import { builtInModels } from "./support/model";
import { Timeline } from "./support/timeline";

test("the context is shown, followed and handed over", async ({ app, page, server, model, checkScreen }) => {
  const timeline = new Timeline(page);
  const tab = page.getByRole("region", { name: "Context" });
  const button = (name: string | RegExp) => tab.getByRole("button", { name });
  const step = tab.getByLabel("Step", { exact: true });
  const { id } = await app.openThread({ backend: "native", model: builtInModels.messages }, "Notes");
  await app.main.getByRole("button", { name: "Context", exact: true }).click();
  await expect(tab.getByText("Nothing has been sent yet")).toBeVisible();

  const gate = model.gate();
  await app.send(
    await model.script("Read the notes.", [
      { think: "Look first.", say: "Reading.", calls: [{ read: "notes.txt" }, { read: "absent.txt" }] },
      { gate: gate.name, say: "They are short.", usage: { input: 1000, cacheRead: 29000, output: 20 } },
    ]),
  );
  await expect(step).toHaveValue("2");
  await expect(tab.getByText("The provider has not counted this")).toBeVisible();
  await gate.release();
  await expect(tab.getByText("29k from cache (96%)")).toBeVisible();
  await button("Largest first").click();
  await button(/^System prompt/).click();
  await expect(tab.locator(".output")).toBeVisible();
  await checkScreen("context");

  await app.send("/compact");
  await expect(tab.getByText("This follows a compaction.")).toBeVisible();
  await button("Show the step before that").click();
  await expect(tab.getByText("This request asks for a summary.")).toBeVisible();
  await step.fill("1");
  await page.reload();
  await expect(step).toHaveValue("1");

  await timeline.text("They are short.").hover();
  await timeline.box.getByRole("button", { name: "Show the request" }).click();
  await expect(step).toHaveValue("2");
  await expect(tab.getByRole("region", { name: "Request" })).toContainText('"model": "claude-sonnet-4-6"');
  const [saved] = await Promise.all([page.waitForEvent("download"), button("Download the exact request").click()]);
  expect((await readFile(await saved.path())).length).toBe((await model.requests("Read the notes."))[1]?.bytes);
  await checkScreen("context-request");

  await page.setViewportSize({ width: 420, height: 800 });
  await button("Parts").click();
  await expect(button(/^Tool bash/)).toBeVisible();
  await checkScreen("context-narrow");
  await button("Close the tab").click();
  await expect(app.composer).toBeFocused();

  await app.send(await model.scriptWithin(1000, "This is too much.", [{ say: "Never." }]));
  await timeline.box.getByRole("button", { name: "Continue in a new thread" }).click({ trial: true });
  await checkScreen("context-full");
  await timeline.box.getByRole("button", { name: "Continue in a new thread" }).click();
  await expect(app.main.getByRole("heading", { level: 1 })).toHaveText("Notes (continued)");
  await expect(timeline.box.getByRole("link", { name: "an earlier thread" })).toHaveAttribute("href", `#thread=${id}`);
  await server.call("thread.delete", { thread: id });
  await page.setViewportSize({ width: 1280, height: 800 });
  await timeline.box.getByRole("button", { name: "Show the handoff" }).click();
  await expect(timeline.text("They are short.")).toBeVisible();
  await app.send(await model.script("Carry on.", [{ say: "Carrying on." }]));
  await expect(timeline.text("Carrying on.")).toBeVisible();
  expect(await model.lastSeen("Carry on.")).toContain("They are short.");
  await checkScreen("handoff");

  const other = await app.addThread();
  await page.goto(`${server.origin}/#thread=${other.id}&tab=context`);
  await expect(tab.getByText("Claude Code keeps its own context")).toBeVisible();
});
