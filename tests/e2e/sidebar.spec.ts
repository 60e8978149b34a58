import { join } from "node:path";
import { expect, test } from "./fixtures";

test("threads are paged, found, renamed, pinned, archived and deleted", async ({ app, page, server, checkScreen }) => {
  for (let number = 1; number <= 60; number++) await app.addThread({}, `Chore ${String(number).padStart(2, "0")}`);
  await page.reload();
  const rows = app.sidebar.getByRole("region", { name: "Project project" }).getByRole("listitem");
  const heading = app.main.getByRole("heading", { level: 1 });
  async function choose(title: string, action: string) {
    await app.sidebar.getByRole("button", { name: `Actions for ${title}` }).click();
    await page.getByRole("menuitem", { name: action }).click();
  }

  await test.step("the palette finds a thread that the sidebar has not loaded", async () => {
    await expect(rows).toHaveCount(6);
    await page.keyboard.press("Control+k");
    await expect(page.getByRole("option").first()).toContainText("Chore 60");
    await checkScreen("palette");
    await page.keyboard.type("chore 02");
    await page.keyboard.press("Enter");
    await expect(heading).toContainText("Chore 02");
  });

  await test.step("Show more reaches the oldest thread", async () => {
    const more = app.sidebar.getByRole("button", { name: "Show more" });
    for (const last of ["Chore 35", "Chore 15", "Chore 01"]) {
      await more.click();
      await expect(app.row(last)).toBeVisible();
    }
    await expect(rows).toHaveCount(60);
    await expect(more).toBeHidden();
    await app.row("Chore 60").click();
    await app.sidebar.getByRole("button", { name: "Show fewer" }).click();
    await expect(rows).toHaveCount(6);
  });

  await test.step("rename refuses an empty title", async () => {
    await choose("Chore 60", "Rename");
    await page.keyboard.press("Backspace");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("dialog").getByRole("alert")).toHaveText("A title cannot be empty.");
    await checkScreen("rename");
    await page.keyboard.type("Tidy <b>up</b>");
    await page.keyboard.press("Enter");
    await expect(heading).toContainText("Tidy <b>up</b>");
  });

  await test.step("a pin outlasts a reload", async () => {
    await choose("Chore 57", "Pin");
    await expect(app.row("Chore 57", "Pinned")).toBeVisible();
    await page.reload();
    await choose("Chore 57", "Unpin");
    await expect(app.row("Chore 57", "Project project")).toBeVisible();
  });

  await test.step("archiving can be undone at once, or later from the archive", async () => {
    await choose("Tidy", "Archive");
    await expect(heading).toHaveText("New thread");
    await page.getByRole("button", { name: "Undo" }).click();
    await expect(heading).toContainText("Tidy");

    await app.sidebar.getByRole("link", { name: "Archive" }).click();
    await choose("Chore 59", "Archive");
    await choose("Chore 58", "Archive");
    const archived = page.getByRole("list", { name: "Archived threads" }).getByRole("listitem");
    await expect(archived).toHaveText([/Chore 59/, /Chore 58/]);
    await expect(app.row("Chore 59")).toBeHidden();
    await checkScreen("archive");
    await page.getByRole("button", { name: "Restore Chore 59" }).click();
    await expect(app.row("Chore 59")).toBeVisible();
    await page.getByRole("button", { name: "Delete Chore 58" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
    await expect(archived).toHaveText([/Nothing is archived/]);
  });

  await test.step("deleting asks first, and Enter alone deletes nothing", async () => {
    await choose("Tidy", "Delete");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("dialog")).toBeHidden();
    await choose("Tidy", "Delete");
    await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
    await expect(app.row("Tidy")).toBeHidden();
    expect(await server.call("threads.list", { title: "Tidy" })).toEqual({});
  });

  await test.step("in a narrow window the sidebar is a drawer", async () => {
    await page.setViewportSize({ width: 420, height: 800 });
    const opener = page.getByRole("button", { name: "Show threads" });
    await opener.click();
    await checkScreen("drawer");
    await page.keyboard.press("Escape");
    await expect(opener).toBeFocused();
    await opener.click();
    await app.row("Chore 59").click();
    await expect(heading).toContainText("Chore 59");
    await expect(app.sidebar).toBeHidden();
  });
});

test("the last of many projects is listed, and archiving its busy thread asks first", async ({
  app,
  page,
  server,
  stage,
  model,
}) => {
  let project = "";
  for (let number = 1; number <= 30; number++) {
    await stage.write(`../code${number}/notes.txt`, "");
    project = (await app.addProject(join(stage.home, `code${number}`))).id;
  }
  const { id: thread } = await server.call("thread.create", { project, settings: { backend: "codex", mode: "ask" } });
  await server.call("thread.update", { thread, title: "Far down" });
  await page.reload();
  await app.sidebar.getByRole("region", { name: "Project code30" }).scrollIntoViewIfNeeded();
  await app.row("Far down", "Project code30").click();

  await app.send(await model.script("Go on.", [{ say: `So far ${model.gate().here}so good.` }]));
  await expect(app.main.getByText("So far")).toBeVisible();
  await expect(app.row("Far down", "Working")).toContainText("code30 · Codex");
  await app.main.getByRole("button", { name: "Actions for Far down" }).click();
  await page.getByRole("menuitem", { name: "Archive" }).click();
  await page.getByRole("button", { name: "Stop and archive" }).click();
  await expect(app.row("Far down")).toBeHidden();
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(app.row("Far down", "Project code30")).toContainText("Interrupted");
});
