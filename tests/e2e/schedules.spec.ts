import { expect, test } from "./fixtures";
import { Dock } from "./support/dock";
import { builtInModels } from "./support/model";

const builtIn = { backend: "native", model: builtInModels.messages };

test.use({ timezoneId: "Europe/Berlin" });

test("a schedule is proposed, made, run, edited, paused and deleted", async ({
  app,
  page,
  server,
  model,
  checkScreen,
}) => {
  const [dock, dialog] = [new Dock(page), page.getByRole("dialog")];
  const rows = page.getByRole("list", { name: "Schedules" }).locator("> li");
  const row = rows.filter({ hasText: "Nightly audit" });
  const runs = row.getByRole("list", { name: "Runs" }).getByRole("listitem");
  const showSchedules = () => app.sidebar.getByRole("link", { name: "Schedules" }).click();
  async function act(action: string) {
    await row.getByRole("button", { name: "Actions for" }).click();
    await page.getByRole("menuitem", { name: action }).click();
  }
  const thread = await app.openThread({ ...builtIn, mode: "auto" }, "Upkeep");

  await test.step("an agent's proposal asks in auto mode", async () => {
    const input = { name: "New year's check", prompt: "List outdated packages.\nChange nothing.", cron: "0 8 1 1 *" };
    await app.send(await model.script("Keep watch.", [{ tool: { name: "schedule", input } }, { say: "It is set." }]));
    await expect(dock.approval).toContainText(/add a schedule.*auto.*1 Jan.*08:00.*Change nothing\./s);
    await checkScreen("schedule-card");
    await dock.allowByKey();
    await dock.finished("It is set.");
    await showSchedules();
    await expect(rows).toContainText(["New year's check"]);
  });

  await test.step("the form shows the times, and what is wrong", async () => {
    await page.getByRole("button", { name: "New schedule…" }).click();
    await dialog.getByLabel("Prompt").fill(await model.script("Audit the packages.", [{ say: "All is well." }]));
    await dialog.getByLabel("Name").fill("Nightly audit");
    await expect(dialog.getByLabel("Time zone")).toHaveValue("Europe/Berlin");
    await dialog.getByLabel("Time", { exact: true }).fill("02:15");
    await expect(dialog.getByRole("status")).toContainText(/Next: .*02:15/);
    await expect(dialog.getByRole("button", { name: "Cancel" })).toBeInViewport({ ratio: 1 });
    await checkScreen("schedule-form");
    await dialog.getByLabel("When").selectOption("Cron expression");
    await expect(dialog.getByLabel("Expression", { exact: true })).toHaveValue("15 2 * * 1-5");
    await dialog.getByLabel("Expression", { exact: true }).fill("15 25 * * *");
    await expect(dialog.getByRole("status")).toContainText("is not a cron expression");
    await dialog.getByLabel("When").selectOption("Once");
    await dialog.getByLabel("Date and time").fill("2099-07-01T02:15");
    await dialog.getByLabel("Runs in").selectOption("A new thread in a new worktree");
    await dialog.getByRole("button", { name: "Save" }).click();
    await expect(row).toContainText(/Once · Next .*2099.*02:15/);
  });

  await test.step("a run leads to its thread, in a worktree", async () => {
    await row.getByRole("button", { name: "Run now" }).click();
    await expect(runs).toContainText(["Completed"]);
    await runs.getByRole("link", { name: "Open thread" }).click();
    await expect(app.main).toContainText(
      /nightly-audit.*Schedule: Nightly audit.*Audit the packages\..*All is well\./s,
    );
    await checkScreen("schedule-message");
  });

  await test.step("an existing thread gets its mode back, and an archived one an entry", async () => {
    await showSchedules();
    await act("Edit…");
    await dialog.getByLabel("Runs in").selectOption("Thread: Upkeep");
    await dialog.getByRole("button", { name: "Mode: Auto" }).click();
    await page.getByRole("menuitemradio", { name: "Full access" }).click();
    await dialog.getByRole("button", { name: "Save" }).click();
    await row.getByRole("button", { name: "Run now" }).click();
    await expect(runs).toContainText(["Completed", "Completed"]);
    const upkeep = async () => (await server.call("threads.list", { title: "Upkeep" })).threads?.[0]?.settings.mode;
    await expect.poll(upkeep).toBe("auto");
    await server.call("thread.update", { thread: thread.id, archived: true });
    await row.getByRole("button", { name: "Run now" }).click();
    await expect(runs.first()).toContainText(/Failed.*thread is archived.*is paused/s);
    await checkScreen("schedules");
    await page.setViewportSize({ width: 390, height: 800 });
    await checkScreen("schedules-narrow");
  });

  await test.step("it goes on, outlives the server, and is deleted", async () => {
    await server.call("thread.update", { thread: thread.id, archived: false });
    await act("Resume");
    await expect(row).toContainText(/Next .*2099/);
    await server.restart();
    await act("Pause");
    await expect(row).toContainText("Once · Paused");
    await act("Delete…");
    await dialog.getByRole("button", { name: "Delete schedule" }).click();
    await expect(rows).toHaveCount(1);
  });
});
