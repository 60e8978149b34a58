import { join } from "node:path";
import { expect, test } from "./fixtures";
import { Dock } from "./support/dock";

test("an ACP command is added in Settings, and what it asks about is approved", async ({
  app,
  page,
  server,
  stage,
  model,
  checkScreen,
}) => {
  test.slow();
  const dock = new Dock(page);
  const row = page.getByRole("listitem", { name: "My agent" });
  const form = page.getByRole("dialog");

  await test.step("a wrong program is named, and the right one is ready", async () => {
    await page.getByRole("button", { name: "Add an ACP agent…" }).click();
    await form.getByLabel("Label").fill("My agent");
    await form.getByLabel("Program").fill("no-such-agent");
    await form.getByLabel("Arguments").fill("--acp\n--skip-trust");
    await checkScreen("acp-form");
    await form.getByRole("button", { name: "Add" }).click();
    await expect(row.getByRole("alert")).toContainText("no-such-agent");
    await row.getByRole("button", { name: "Set up My agent" }).click();
    await page.getByRole("menuitem", { name: "Edit…" }).click();
    await form.getByLabel("Program").fill(join(stage.spare, "gemini"));
    await form.getByRole("button", { name: "Save" }).click();
    await expect(row).toContainText(/Ready.*gemini --acp --skip-trust.*cannot make this agent ask/, {
      timeout: 60_000,
    });
    await page.goto(`${server.origin}/#settings=agents`);
    await checkScreen("acp-agents");
  });

  await test.step("it has only full access, which does not pass on to another agent", async () => {
    await app.openProject();
    await dock.picker("Agent").click();
    await page.getByRole("menuitemradio", { name: "My agent" }).click();
    await expect(dock.picker("Mode")).toHaveText("Choose a mode");
    await dock.picker("Mode").click();
    await expect(page.getByRole("menuitemradio")).toHaveText([/^Full access/]);
    await page.getByRole("menuitemradio").click();
    await app.send(await model.script("Make it.", [{ shell: "echo made > made.txt" }, { say: "Made." }]));
    await expect(dock.approval).toContainText("echo made > made.txt", { timeout: 60_000 });
    await checkScreen("acp-approval");
    await dock.allowByKey();
    await expect(app.main).toContainText("Made.");
    expect(await stage.read("made.txt")).toBe("made\n");
    await dock.picker("Agent").click();
    await page.getByRole("menuitemradio", { name: "Claude Code" }).click();
    await expect(dock.picker("Mode")).toHaveText("Ask first");
  });
});
