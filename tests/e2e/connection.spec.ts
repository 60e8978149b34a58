import { expect, test } from "./fixtures";

test("the page says when it has no token or no server, and recovers", async ({ page, stage, server, checkScreen }) => {
  await server.start();
  const { id: project } = await server.call("project.add", { path: stage.project });
  const heading = page.getByRole("heading", { level: 1 });

  await test.step("a missing token and a wrong one are told apart, and a pasted link lets the user in", async () => {
    await page.goto(server.origin);
    await expect(heading).toHaveText("This page needs a token");
    await checkScreen("no-token");
    await page.goto(`${server.origin}/#token=wrong`);
    await page.reload();
    await expect(heading).toHaveText("The server refused this token");
    await page.getByLabel("Link or token").fill(server.url);
    await page.keyboard.press("Enter");
    await expect(heading).toHaveText("New thread");
  });

  await test.step("a ticket opens its project and leaves the address bar", async () => {
    await page.evaluate(() => localStorage.clear());
    await page.goto("about:blank");
    await page.goto(`${server.origin}/#ticket=${await server.call("app.ticket", {})}&project=${project}`);
    await expect(heading).toHaveText("New thread");
    expect(page.url()).toBe(`${server.origin}/#project=${project}`);
  });

  await test.step("what was done while the server was gone reaches it when it is back", async () => {
    const { id: thread } = await server.call("thread.create", { project, settings: { backend: "codex", mode: "ask" } });
    const actions = page.getByRole("button", { name: "Actions for Untitled thread" });
    await expect(actions).toBeAttached();
    await server.kill();
    const notice = page.getByRole("alert").filter({ hasText: "The server is not running" });
    await expect(notice).toBeVisible();
    await checkScreen("server-gone");
    await actions.click();
    await page.getByRole("menuitem", { name: "Pin" }).click();
    await server.start();
    await expect(notice).toBeHidden();
    await expect(page.getByRole("region", { name: "Pinned" })).toContainText("Untitled thread");
    expect((await server.call("threads.list", {})).threads).toMatchObject([{ id: thread, pinned: true }]);
  });
});

test("a page that has never reached the server says so, and connects when it can", async ({
  page,
  server,
  checkScreen,
}) => {
  await server.start();
  await page.route("**/ticket", (route) => route.abort());
  await page.goto(`${server.origin}/#ticket=${await server.call("app.ticket", {})}`);
  const heading = page.getByRole("heading", { level: 1 });
  await expect(heading).toHaveText("The server is not running");
  await expect(page.getByRole("main")).toContainText("Run reins in a terminal to start it");
  await checkScreen("never-connected");
  await page.unrouteAll();
  await expect(heading).toHaveText("Welcome to Reins");
});

test("a screen and a dialog that are opened while the server is away load once it is back", async ({
  app,
  page,
  server,
}) => {
  await app.openProject();
  await expect(app.composer).toBeVisible();
  await server.kill();
  await expect(page.getByRole("alert").filter({ hasText: "The server is not running" })).toBeVisible();
  await app.sidebar.getByRole("link", { name: "Archive" }).click();
  await page.keyboard.press("ControlOrMeta+/");
  await server.start();
  await expect(page.getByRole("dialog", { name: /shortcuts/i })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(app.main.getByRole("heading", { level: 1 })).toHaveText("Archive");
});

test("a part of a screen that cannot be fetched leaves the rest of it", async ({ app, page }) => {
  await page.route(/WorkspacePicker/, (route) => route.abort());
  await app.openProject();
  await app.composer.fill("Still here");
  await expect(page.getByRole("button", { name: "Reload to show this part" })).toBeVisible();
  await page.unrouteAll();
  await page.getByRole("button", { name: "Reload to show this part" }).click();
  await expect(page.getByRole("button", { name: "Workspace: Project folder" })).toBeVisible();
  await expect(app.composer).toHaveValue("Still here");
});
