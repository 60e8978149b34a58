import { expect, test } from "./fixtures";
import { builtInModels } from "./support/model";
import { Timeline } from "./support/timeline";

test.use({ timezoneId: "Asia/Kolkata" });

test("where the time and the money went", async ({ app, page, server, model, checkScreen }) => {
  const timeline = new Timeline(page);
  const waterfall = page.getByRole("dialog", { name: "Where the time went" });
  const showWaterfall = () => timeline.box.getByRole("button", { name: "Where the time went" }).click();
  const today = app.sidebar.getByRole("link", { name: /^Usage/ });
  await today.click();
  await expect(app.main.getByText("Nothing was used in this period.")).toBeVisible();

  const { id } = await app.openThread({ backend: "native", model: builtInModels.messages }, "Notes");
  const none = { input: 1, output: 1 };
  await app.send(
    await model.script("Make it.", [
      { say: "Looking first.", calls: [{ read: "notes.txt" }, { read: "absent.txt" }], usage: none },
      { shell: "sleep 0.3 && touch made", usage: none },
      { say: "Made.", usage: { input: 10_000, cacheRead: 30_500, output: 10_000 } },
    ]),
  );
  await expect(timeline.text("Waiting for you")).toBeVisible();
  await showWaterfall();
  await expect(waterfall.getByRole("button", { name: /^Approval sleep/ })).toBeVisible();
  await expect(waterfall).toContainText(/so far.*Waiting for you \d+\.\ds/);
  await page.keyboard.press("Escape");
  await app.main
    .getByRole("button", { name: /^Allow/ })
    .first()
    .click();
  await expect(today).toHaveText("Usage Today $0.19 est.");
  await showWaterfall();
  await expect(waterfall).toContainText("in all");
  await checkScreen("waterfall");
  const { toolsMs, userMs, modelMs, from, to } = await server.call("turn.waterfall", { thread: id, turn: 1 });
  expect([toolsMs >= 300, userMs >= 1000, modelMs > 0]).toEqual([true, true, true]);
  expect(toolsMs + userMs + modelMs).toBe(to - from);
  await waterfall.getByRole("button", { name: /^Read absent.txt failed/ }).click();
  await expect(timeline.box.locator("[data-found]")).toContainText("absent.txt");

  const limit = { usedPercent: 42, resetsAt: Math.round(Date.now() / 1000) + 7200 };
  await app.openThread({ backend: "codex" });
  await app.send(await model.script("Ask Codex.", [{ say: "Here.", usage: { input: 9000, output: 900 }, limit }]));
  await expect(timeline.folds).toHaveCount(1);
  await app.openThread({ backend: "native", model: builtInModels.chat });
  await app.send(await model.script("Ask another.", [{ say: "Here.", usage: { input: 5000, output: 500 } }]));
  await expect(timeline.folds).toHaveCount(1);
  await today.click();
  const models = app.main.getByRole("table", { name: "By model" });
  await expect(models.getByRole("row", { name: builtInModels.messages })).toContainText(/\$0.19 est.*75%/);
  await expect(models.getByRole("row", { name: builtInModels.chat })).toContainText("cost unknown");
  await expect(app.main.getByRole("region", { name: "Rate limits" })).toContainText(
    /Codex.*just now.*42% used · resets/,
  );
  await app.main.getByRole("slider", { name: "Tokens by day" }).focus();
  await expect(app.main.getByText(/: Cache hits 30.5k · Input 24k · Output 11.4k/)).toBeVisible();
  await checkScreen("usage");
  await page.keyboard.press("ArrowLeft");
  await expect(app.main.getByText(/: none$/)).toBeVisible();

  await models.getByRole("link", { name: builtInModels.messages }).click();
  await app.main.getByRole("button", { name: "Period: 30 days" }).click();
  await page.getByRole("menuitemradio", { name: "All time" }).click();
  await page.setViewportSize({ width: 420, height: 800 });
  await page.reload();
  await expect(app.main.getByRole("button", { name: "Period: All time" })).toBeVisible();
  await expect(models.getByRole("link")).toHaveText([builtInModels.messages]);
  await checkScreen("usage-narrow");
  await server.call("thread.delete", { thread: id });
  await expect(app.main.getByText("Nothing was used in this period.")).toBeVisible();
});
