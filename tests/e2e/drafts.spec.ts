import { expect, test } from "./fixtures";
import { Dock } from "./support/dock";

test("what the user typed is never lost, and is sent once", async ({ app, page, server, model, checkScreen }) => {
  const dock = new Dock(page);
  const { field } = dock;
  const saved = (owner: string) => expect.poll(async () => (await server.call("draft.get", { owner })).text);
  const thread = await app.addThread({ backend: "codex" }, "Drafted");
  let losingReplies = false;
  const sends: string[] = [];
  await page.routeWebSocket(/socket/, (near) => {
    const far = near.connectToServer();
    near.onMessage((message) => {
      const { id, method } = JSON.parse(String(message));
      if (method === "thread.send") sends.push(id);
      far.send(message);
    });
    far.onMessage((message) => {
      if (!losingReplies || !JSON.parse(String(message)).id) near.send(message);
    });
  });
  await app.openProject();
  await page.reload();

  await test.step("a refused first message comes back, and leaves no thread", async () => {
    await field.fill("!");
    await field.press("Enter");
    await expect(app.main.getByRole("alert")).toContainText("There is no command");
    await expect(field).toHaveValue("!");
    expect((await server.call("threads.list", {})).threads).toHaveLength(1);
  });

  await test.step("a project and a thread each keep their own draft", async () => {
    await field.fill("For a new thread");
    await app.row("Drafted").click();
    await expect(field).toHaveValue("");
    await field.fill("For this thread");
    await page.reload();
    await expect(field).toHaveValue("For this thread");
    await saved(thread.id).toBe("For this thread");
    await saved(thread.project).toBe("For a new thread");
    await page.goBack();
    await expect(field).toHaveValue("For a new thread");
    await page.goForward();
  });

  await test.step("another window's edit is taken up, and a refused message comes back with its files", async () => {
    const gone = { id: "gone", name: "gone.txt", mediaType: "text/plain", size: 1, path: "" };
    await expect(field).toHaveValue("For this thread");
    await server.call("draft.save", { owner: thread.id, draft: { text: "From elsewhere", attachments: [gone] } });
    await page.evaluate(() => dispatchEvent(new Event("focus")));
    await expect(field).toHaveValue("From elsewhere");
    await field.press("Enter");
    await expect(app.main.getByRole("alert")).toContainText("attachment");
    await expect(field).toHaveValue("From elsewhere");
    await dock.button("Remove gone.txt").click();
  });

  await test.step("a send that was never confirmed is repeated under its own id after a reload", async () => {
    losingReplies = true;
    await app.send(await model.script("Only once.", [{ say: "Got it." }]));
    await dock.finished("Got it.");
    losingReplies = false;
    const id = sends.at(-1);
    await page.reload();
    await expect.poll(() => sends.slice(-2)).toEqual([id, id]);
    await expect(field).toHaveValue("");
  });

  await test.step("without the server a message waits, or is taken back", async () => {
    await server.kill();
    await expect(page.getByText("The server is not running")).toBeVisible();
    await app.send(await model.script("While you were out.", [{ say: "Back again." }]));
    await app.send("Second thoughts");
    await checkScreen("composer-offline");
    await dock.button("Take back").last().click();
    await server.start();
    await dock.finished("Back again.");
    await saved(thread.id).toBe("Second thoughts");
    const seen = await model.lastSeen("While you were out.");
    expect(seen.match(/Only once|While you were out|Second thoughts/g)).toEqual(["Only once", "While you were out"]);
  });

  await test.step("an archived thread is restored with its draft", async () => {
    await server.call("thread.update", { thread: thread.id, archived: true });
    await expect(field).toBeHidden();
    await checkScreen("archived");
    await dock.button("Restore").click();
    await expect(field).toHaveValue("Second thoughts");
  });
});
