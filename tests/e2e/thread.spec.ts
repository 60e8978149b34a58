import { expect, test } from "./fixtures";
import { Timeline } from "./support/timeline";

test("a thread is renamed, read, out of reach and deleted", async ({ app, page, server, model, checkScreen }) => {
  const timeline = new Timeline(page);
  const other = await app.addThread({}, "Elsewhere");
  const { id } = await app.openThread({}, "First name");
  const stored = async () => (await server.call("threads.list", {})).threads?.find((thread) => thread.id === id);
  const title = app.main.getByRole("heading", { level: 1 });
  await expect(app.main.getByText("No messages yet")).toBeVisible();
  await checkScreen("thread-empty");

  await title.getByRole("button").click();
  await page.keyboard.type("Never mind");
  await page.keyboard.press("Escape");
  await expect(title).toHaveText("First name");
  await page.keyboard.press("Enter");
  await page.keyboard.type("Second name\n");
  await expect(title.getByRole("button", { name: "Second name" })).toBeFocused();
  await expect(app.row("Second name")).toBeVisible();

  const gate = model.gate();
  await app.send(await model.script("Take your time.", [{ gate: gate.name, say: "Done." }]));
  await app.row("Elsewhere").click();
  await expect(title).toHaveText("Elsewhere");
  await gate.release();
  await expect.poll(stored).toMatchObject({ unread: true });
  await app.row("Second name").click();
  await expect(timeline.text("Done.")).toBeVisible();
  await expect.poll(stored).not.toHaveProperty("unread");

  await server.stop();
  await expect(timeline.text("Done.")).toBeVisible();
  await app.row("Elsewhere").click();
  await expect(app.main.getByText("This thread cannot be loaded now")).toBeVisible();
  await checkScreen("thread-offline");
  await server.start();
  await expect(app.main.getByText("No messages yet")).toBeVisible();

  await server.call("thread.delete", { thread: id });
  await page.goto(`${server.origin}/#thread=${id}`);
  await expect(title).toHaveText("Thread not found");
  await app.row("Elsewhere").click();
  await expect(app.composer).toBeVisible();
  await server.call("thread.delete", { thread: other.id });
  await expect(app.main.getByText("This thread was deleted.")).toBeVisible();
  await checkScreen("thread-deleted");
  await app.main.getByRole("button", { name: "Start a new thread" }).click();
  await expect(app.composer).toBeVisible();
});
