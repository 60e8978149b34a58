import { expect, test } from "./fixtures";
import { Dock } from "./support/dock";

test("a page follows a server of another version, and loses nothing", async ({ app, page, server, checkScreen }) => {
  const { field } = new Dock(page);
  let version = "0.1.0";
  await page.routeWebSocket(/socket/, (near) => {
    near.connectToServer().onMessage((message) => {
      const frame = JSON.parse(String(message));
      if (frame.app?.snapshot) frame.app.snapshot.version = version;
      near.send(JSON.stringify(frame));
    });
  });
  await app.openProject();
  await page.reload();

  await test.step("a draft that the old server never got is there after the reload", async () => {
    await expect(field).toBeVisible();
    await server.stop();
    await field.fill("Half a thought");
    version = "0.2.0";
    await Promise.all([page.waitForEvent("load"), server.start()]);
    await expect(field).toHaveValue("Half a thought");
  });

  await test.step("it waits for a dialog to close", async () => {
    await page.keyboard.press("ControlOrMeta+/");
    await expect(page.getByRole("dialog")).toBeVisible();
    version = "0.3.0";
    await server.restart();
    await expect(page.getByText("Reins was updated.")).toBeVisible();
    await checkScreen("updated");
    await Promise.all([page.waitForEvent("load"), page.keyboard.press("Escape")]);
    await expect(field).toHaveValue("Half a thought");
  });
});
