import { readdir, readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "./fixtures";
import { App } from "./support/app";
import { Dock } from "./support/dock";

const key = "made-up-key-0123456789";

test("with only a key, a new user gets a reply, and then sets up models", async ({
  page,
  stage,
  server,
  model,
  checkScreen,
}) => {
  const { ANTHROPIC_API_KEY, ANTHROPIC_BASE_URL, ...bare } = stage.env;
  // The model's address is the only one that a search for local servers may try.
  stage.env = { ...bare, REINS_LOCAL_SERVERS: stage.model };
  for (const file of [join(stage.bin, "claude"), join(stage.bin, "codex"), join(stage.reinsHome, "config.json")]) {
    await rm(file);
  }
  const frames: string[] = [];
  page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => frames.push(String(payload))));
  await server.start();
  await page.goto(server.url);
  const [app, dock, dialog] = [new App(page, server, stage), new Dock(page), page.getByRole("dialog")];
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const row = (name: string) => page.getByRole("listitem", { name, exact: true });
  const choose = async (typed: string) => {
    await dialog.getByRole("combobox").fill(typed);
    await page.keyboard.press("Enter");
  };

  await test.step("the welcome screen takes a key, and tests it", async () => {
    await expect(row("Built-in")).toContainText("Needs a model");
    await button("Add a provider…").click();
    await dialog.getByLabel("API key").fill("Bearer x");
    await dialog.getByText("More options").click();
    await dialog.getByLabel("Address").fill(stage.model);
    await button("Add").click();
    await expect(dialog.getByRole("alert")).toContainText("The key holds a space");
    await dialog.getByLabel("API key").fill(key);
    await button("Test").click();
    await expect(dialog.getByRole("status")).toContainText(/claude-sonnet-4-6 answered in .*\$3 in, \$15 out/);
    await button("Add").click();
    await expect(row("Built-in")).toContainText(/Ready.*API key for anthropic/);
  });

  await test.step("a model that no list has answers, at an unknown cost", async () => {
    await app.openProject();
    await dock.picker("Model").click();
    await dialog.getByRole("combobox").fill("opus");
    await checkScreen("models-picker");
    await choose("team/tuned:v2");
    await app.send(await model.script("Say hello", [{ read: "notes.txt" }, { say: "Hello there." }]));
    await dock.finished("Hello there.");
    await expect(app.main).toContainText("cost unknown");
    expect((await model.requests("Say hello")).at(-1)).toMatchObject({ key, model: "team/tuned:v2" });
  });

  await test.step("a rejected key leads to Settings, where the key does not follow a new address", async () => {
    await app.send(await model.script("Once more", [{ fail: { status: 401, message: `Bad key ${key}` } }]));
    await button("Model settings").click();
    await expect(row("anthropic")).toContainText("Key in a private file");
    await button("Set up anthropic").click();
    await page.getByRole("menuitem", { name: "Edit…" }).click();
    await dialog.getByLabel("Address").fill(stage.model.replace("127.0.0.1", "localhost"));
    await button("Save").click();
    await expect(dialog.getByRole("alert")).toContainText("Enter the key again");
    await checkScreen("models-form");
    await button("Cancel").click();
  });

  await test.step("a local server is found, adjusted, and made the default and a fallback", async () => {
    await button("Find local servers").click();
    await button("Add compatible").click();
    await button("Set up compatible").click();
    await page.getByRole("menuitem", { name: "Add or adjust a model…" }).click();
    await dialog.getByLabel("Model id").fill("scripted");
    await dialog.getByLabel("Context").fill("8000");
    await button("Save").click();
    await expect(row("compatible")).toContainText("8k context");
    await row("compatible").getByRole("button", { name: "Test" }).click();
    await expect(row("compatible")).toContainText(/scripted answered.*price unknown.*too small/);
    await button("Change…").click();
    await choose("compatible/scripted");
    await expect(button("Reset")).toBeVisible();
    for (const name of ["anthropic/claude-opus-5", "compatible/gpt-5.5"]) {
      await button("Add a fallback…").click();
      await choose(name);
      await expect(button(`Remove ${name}`)).toBeVisible();
    }
    await button("Try compatible/gpt-5.5 earlier").click();
    await expect(page.getByRole("region", { name: "Fallbacks" })).toContainText(/gpt-5.5.*claude-opus-5/);
    await page.setViewportSize({ width: 420, height: 900 });
    await checkScreen("models-narrow");
  });

  await test.step("the key is in its own file alone, and goes with its provider", async () => {
    const holders = async () => {
      const entries = await readdir(stage.reinsHome, { recursive: true, withFileTypes: true });
      const files = entries.filter((entry) => entry.isFile()).map((file) => join(file.parentPath, file.name));
      const contents = await Promise.all(files.map((file) => readFile(file)));
      return files.filter((_, index) => contents[index]?.includes(key));
    };
    const keysFile = join(stage.reinsHome, "keys.json");
    expect(await holders()).toEqual([keysFile]);
    expect((await stat(keysFile)).mode & 0o777).toBe(0o600);
    await button("Set up anthropic").click();
    await page.getByRole("menuitem", { name: "Remove…" }).click();
    await button("Remove").click();
    await expect(app.main).not.toContainText("anthropic");
    expect(await holders()).toEqual([]);
    expect(frames.join()).toContain("Bad key");
    expect(frames.join() + server.log).not.toContain(key);
  });
});
