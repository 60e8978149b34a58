import { appendFile, mkdir, rename } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "./fixtures";

test("the first run says how to get each agent ready, and adds a project by keyboard", async ({
  page,
  stage,
  server,
  checkScreen,
}) => {
  const { ANTHROPIC_API_KEY: key, ...signedOut } = stage.env;
  stage.env = signedOut;
  const [installed, aside] = [join(stage.bin, "codex"), join(stage.root, "codex")];
  await rename(installed, aside);
  await mkdir(join(stage.home, "code", "gateway"), { recursive: true });
  await mkdir(join(stage.home, "code", "billing"));
  await server.start();
  await page.goto(server.url);
  const claude = page.getByRole("listitem", { name: "Claude Code" });
  const codex = page.getByRole("listitem", { name: "Codex" });

  await test.step("one agent is signed out and the other is missing", async () => {
    await expect(claude).toContainText(/\d+\.\d+\.\d+Not signed in.*claude auth login/);
    await expect(codex).toContainText(/Not found.*npm install -g @openai\/codex/);
    expect(page.url()).not.toContain(server.token);
    await checkScreen("welcome");
  });

  await test.step("the first step is in sight, and a button's own style outranks the base's", async () => {
    const add = page.getByRole("button", { name: "Add a project…" });
    await expect(add).toBeInViewport({ ratio: 1 });
    await expect(add).toHaveCSS("padding-left", "11px");
  });

  await test.step("the sidebar leads back from another screen", async () => {
    await page.getByRole("link", { name: "Inbox" }).click();
    await expect(claude).toBeHidden();
    await page.getByRole("link", { name: "Welcome" }).click();
    await expect(claude).toBeVisible();
  });

  await test.step("checking again finds what the user has mended", async () => {
    await rename(aside, installed);
    await appendFile(join(stage.home, ".profile"), `export ANTHROPIC_API_KEY=${key}\n`);
    await page.getByRole("button", { name: "Check again" }).click();
    await expect(claude).toContainText("Ready");
    await expect(codex).toContainText(/\d+\.\d+\.\d+Ready/);
  });

  const picker = page.getByRole("dialog", { name: "Add a project" });
  const path = picker.getByRole("combobox", { name: "Folder" });

  await test.step("the picker names the cause of a bad path and keeps it", async () => {
    await page.getByRole("button", { name: "Add a project…" }).click();
    await expect(picker.getByRole("option")).toHaveText(["code", "projectgit", "Parent folder"]);
    await checkScreen("folder-picker");
    await page.keyboard.type("project/notes.txt");
    await page.keyboard.press("Enter");
    await expect(picker.getByRole("alert")).toContainText("notes.txt is a file");
    await expect(path).toHaveValue("~/project/notes.txt");
  });

  await test.step("Enter completes a name, the arrows choose, and Enter picks", async () => {
    await path.fill("~/co");
    await expect(picker.getByRole("option", { selected: true })).toHaveText("code");
    await page.keyboard.press("Enter");
    await expect(picker.getByRole("option")).toHaveText(["billing", "gateway", "Parent folder"]);
    for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await expect(path).toHaveValue("~/code/gateway/");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("button", { name: "Project: gateway" })).toBeVisible();
    await checkScreen("new-thread");
  });

  await test.step("the switcher moves to another project, which the next visit starts in", async () => {
    await server.call("project.add", { path: stage.project });
    await page.getByRole("button", { name: "Project: gateway" }).click();
    await page.getByRole("menuitemradio", { name: "project" }).click();
    await expect(page.getByRole("button", { name: "Project: project" })).toBeVisible();
    await page.goto(server.origin);
    await expect(page.getByRole("button", { name: "Project: project" })).toBeVisible();
  });
});
