import { truncate } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "./fixtures";

test("what is too large is refused, and the draft stays", async ({ app, page, model, stage, checkScreen }) => {
  await app.openThread({ backend: "native" }, "Large");
  const alert = app.main.getByRole("alert");
  const sparse = join(stage.project, "large.json");
  await stage.write("large.json", "");
  await truncate(sparse, 2 ** 32 + 1);

  await test.step("an attachment", async () => {
    await app.composer.fill("My words");
    await app.main.locator("input[type=file]").setInputFiles(sparse);
    await expect(alert).toContainText("large.json is larger than 50 MB");
    await expect(app.composer).toHaveValue("My words");
    await checkScreen("too-large");
    await alert.getByRole("button", { name: "Dismiss" }).click();
  });

  await test.step("a long paste becomes an attachment", async () => {
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.evaluate(() => navigator.clipboard.writeText("A log line\n".repeat(10_000)));
    await app.composer.press("Control+v");
    await expect(app.main.getByRole("button", { name: "Remove pasted.txt" })).toBeVisible();
    await expect(app.composer).toHaveValue("My words");
  });

  await test.step("a message", async () => {
    // The text grows on its way, since a browser takes many seconds to lay out 8 MB in a field.
    await page.evaluate(() => {
      const { send } = WebSocket.prototype;
      WebSocket.prototype.send = function (call: string) {
        send.call(this, call.includes('"thread.send"') ? call.replace("My words", "x".repeat(2 ** 23 + 1)) : call);
      };
    });
    await app.composer.press("Enter");
    await expect(alert).toContainText("The message is longer than 8 MB");
    await expect(app.composer).toHaveValue("My words");
    await expect(app.main.getByRole("button", { name: "Remove pasted.txt" })).toBeVisible();
  });

  await app.send(await model.script("A short one.", [{ say: "Going on." }]));
  await expect(app.main.getByText("Going on.")).toBeVisible();

  await test.step("an export", async () => {
    // Playwright starts to catch choosers a moment after it is asked to.
    const chooser = page.waitForEvent("filechooser");
    await page.keyboard.press("Control+k");
    await page.keyboard.type("Import a thread");
    await page.keyboard.press("Enter");
    await (await chooser).setFiles(sparse);
    await expect(page.getByText("The file is larger than 4 GB")).toBeVisible();
  });
});
