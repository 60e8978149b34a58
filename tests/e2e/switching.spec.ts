import { expect, test } from "./fixtures";
import { Timeline } from "./support/timeline";

test("a thread changes agents with an edited handoff, and again at a usage limit", async ({
  app,
  page,
  model,
  checkScreen,
}) => {
  const timeline = new Timeline(page);
  const composer = page.getByRole("region", { name: "Composer" });
  async function pick(agent: string) {
    await composer.getByRole("button", { name: /^Agent:/ }).click();
    await page.getByRole("menuitemradio", { name: agent }).click();
  }
  await app.openThread({ backend: "native", model: "local/scripted", mode: "full" }, "Mend the pool");
  await app.send(await model.script("Why does it leak?", [{ shell: "echo leak-found" }, { say: "A lost close." }]));
  await expect(timeline.folds).toHaveCount(1);

  await timeline.folds.click();
  const pin = timeline.box.locator(".pinnable").getByRole("button", { name: "Pin to every handoff" });
  await pin.click();
  await expect(pin).toHaveAttribute("aria-pressed", "true");

  const bar = composer.getByRole("status");
  await pick("Codex");
  await expect(bar).toHaveText("Codex gets a handoff of this thread with your next message.");
  await pick("Built-in");
  await expect(bar).toHaveCount(0);
  await expect(composer.getByRole("button", { name: /^Model:/ })).toContainText("scripted");
  await pick("Codex");

  await composer.getByRole("button", { name: "Read and edit" }).click();
  const text = page.getByRole("textbox", { name: "Handoff" });
  await expect(text).toHaveValue(/"pinned":true,"by":"Built-in","command":"echo leak-found"/);
  await text.fill(`${await text.inputValue()}Mind the marzipan.`);
  await checkScreen("switch-edit");
  await page.keyboard.press("Escape");
  await expect(bar).toContainText("your edited handoff");
  await page.reload();
  await expect(bar).toContainText("your edited handoff");

  const limit = { usedPercent: 100, resetsAt: Math.round(Date.now() / 1000) + 3600 };
  const limited = { fail: { status: 429, type: "usage_limit_reached" }, limit };
  const prompt = await model.script("Mend it.", [{ shell: "echo begun" }, limited]);
  await app.send(prompt);
  const card = timeline.box.getByRole("alert");
  await card.getByRole("button", { name: /^Resume when the limit resets \(.*\d:\d\d/ }).click();
  await expect(card).toContainText("Resumes at");
  expect(await model.lastSeen(prompt)).toContain("Mind the marzipan.");
  await expect(bar).toHaveCount(0);
  await checkScreen("switch-limit");
  await card.getByRole("button", { name: "Cancel" }).click();
  await expect(card).not.toContainText("Resumes at");

  await expect(timeline.text("Handed off from Built-in to Codex · edited")).toBeVisible();
  await timeline.box.getByRole("button", { name: "Show the handoff" }).click();
  await expect(timeline.text("Mind the marzipan.")).toBeVisible();
  await timeline.box.getByRole("button", { name: "Hide the handoff" }).click();

  await model.script(prompt, [{ say: "Mended." }]);
  await card.getByRole("button", { name: "Continue with…" }).click();
  await page.getByRole("menuitem", { name: "Built-in" }).click();
  await expect(timeline.text("Mended.")).toBeVisible();
  await expect(timeline.folds).toHaveText([/^Built-in · Worked/, /^Codex · Failed/, /^Built-in · Worked/]);
  await page.setViewportSize({ width: 420, height: 800 });
  await timeline.folds.first().click();
  await pick("Codex");
  await expect(bar).toContainText("what it missed");
  await checkScreen("switch-narrow");
});
