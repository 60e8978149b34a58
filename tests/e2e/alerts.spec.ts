import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures";

declare global {
  var raised: Notification[];
}

/** A headless browser has nowhere to show a notification and nobody to ask, so the page gets one that keeps a list. */
function recordNotifications() {
  globalThis.raised = [];
  class Recorded {
    static get permission() {
      return localStorage.getItem("permission") ?? "default";
    }
    static async requestPermission() {
      if (navigator.userActivation.isActive) localStorage.setItem("permission", "granted");
    }
    constructor(title: string, options: NotificationOptions) {
      raised.push(Object.assign(this, { title }, options) as unknown as Notification);
    }
    close() {}
  }
  Object.assign(globalThis, { Notification: Recorded });
}

const titlesRaised = (page: Page) => page.evaluate(() => raised.map(({ title }) => title));

test("a thread that finishes, fails or needs the user says so once", async ({
  app,
  page,
  context,
  server,
  model,
  checkScreen,
}) => {
  await context.addInitScript(recordNotifications);
  const watched = await app.openThread({ backend: "codex" }, "Watched");
  const other = await app.addThread({ backend: "codex" }, "Other");
  await page.reload();
  const toasts = page.getByRole("region", { name: "Notifications" }).getByRole("status");
  const icon = page.locator("link[rel=icon]");
  const send = async (thread: string, text: Promise<string>) =>
    server.call("thread.send", { thread, text: await text });

  await test.step("without the browser's permission the alert is in the page", async () => {
    await app.main.getByRole("heading", { level: 1 }).waitFor();
    await send(other.id, model.script("Finish", [{ say: "Finished." }]));
    await expect(toasts).toHaveText([/Other/]);
    await expect(page).toHaveTitle("(1) Watched · Reins");
    await expect(icon).toHaveAttribute("href", /badged/);
    await expect(app.row("Other").getByRole("img", { name: "Unread" })).toBeVisible();
    await checkScreen("alert-in-page");
    await app.row("Other").click();
    await expect(toasts).toHaveCount(0);
    await expect(app.row("Other").getByRole("img", { name: "Unread" })).toBeHidden();
    await expect(page).toHaveTitle("Other · Reins");
    await expect(icon).not.toHaveAttribute("href", /badged/);
  });

  await test.step("the watched thread raises nothing, and a failure elsewhere raises one", async () => {
    await page.getByRole("button", { name: "Notify me" }).click();
    await app.row("Watched").click();
    await send(watched.id, model.script("Quietly", [{ say: "Done in plain sight." }]));
    await expect(app.main.getByText("Done in plain sight.")).toBeVisible();
    await expect(app.row("Watched", "Project project")).toBeVisible();
    await send(other.id, model.script("Fail", [{ fail: { status: 400, message: "No such model" } }]));
    await expect(app.row("Other")).toContainText("Failed");
    await expect.poll(() => titlesRaised(page)).toEqual([expect.stringContaining("Other")]);
  });

  await test.step("with two tabs open one of them is told, and a click opens the thread", async () => {
    const second = await context.newPage();
    await second.goto(`${server.origin}/#settings=general`);
    await second.getByRole("heading", { name: "Appearance" }).waitFor();
    await send(other.id, model.script("Ask", [{ shell: "touch asked" }, { say: "Touched." }]));
    await expect.poll(() => titlesRaised(second)).toEqual([expect.stringContaining("Other")]);
    await expect(app.row("Other", "Needs you")).toContainText("Approval");
    expect(await titlesRaised(page)).toHaveLength(1);
    await second.evaluate(() => raised[0]?.onclick?.(new Event("click")));
    await expect(second.getByRole("heading", { level: 1 })).toContainText("Other");

    await second.reload();
    await second.getByRole("link", { name: "Settings" }).click();
    await second.getByRole("checkbox", { name: "Notify me" }).uncheck();
    await send(watched.id, model.script("Silently", [{ shell: "touch silent" }, { say: "Touched." }]));
    await expect(second).toHaveTitle("(2) Reins");
    expect(await titlesRaised(second)).toEqual([]);
  });
});
