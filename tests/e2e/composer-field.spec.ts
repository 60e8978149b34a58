import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures";
import { Dock } from "./support/dock";

/** What the clipboard or a drag holds. */
function transferOf(page: Page, name: string, bytes: Buffer) {
  return page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(file.bytes)], file.name));
      return transfer;
    },
    { name, bytes: [...bytes] },
  );
}

test("the field completes, attaches and works by keyboard", async ({ app, page, server, stage, checkScreen }) => {
  const dock = new Dock(page);
  const { field } = dock;
  const options = page.getByRole("listbox").getByRole("option");
  await stage.write("src/cart.js", "");
  await stage.write("src/my carts/old.js", "");
  await stage.write(join(stage.home, ".claude/skills/greet/SKILL.md"), "---\ndescription: Says hello\n---\nGreet.\n");
  await rm(join(stage.bin, "codex"));
  await server.call("agents.refresh", {});
  await app.openProject();

  await test.step("the pickers explain themselves", async () => {
    await dock.picker("Agent").click();
    await expect(page.getByRole("menuitemradio")).toHaveText([/^Claude Code/, /^Built-in/]);
    await checkScreen("picker-agent");
    await page.keyboard.press("Escape");
    for (const name of ["Model", "Effort", "Mode"]) {
      await dock.picker(name).click();
      await expect(page.getByRole("menuitemradio", { checked: true })).toBeFocused();
      await checkScreen(`picker-${name.toLowerCase()}`);
      await page.keyboard.press("Escape");
    }
  });

  await test.step("Shift-Enter breaks the line, and an input method keeps its Enter", async () => {
    const height = async () => (await field.boundingBox())?.height ?? 0;
    const before = await height();
    await field.fill("one");
    for (let line = 0; line < 4; line++) await field.press("Shift+Enter");
    expect(await height()).toBeGreaterThan(before);
    await field.dispatchEvent("keydown", { key: "Enter", isComposing: true });
    await field.dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
    await field.press("ArrowUp");
    await expect(field).toHaveValue("one\n\n\n\n");
  });

  await test.step("/ lists the harness's commands and @ the project's files", async () => {
    await field.fill("/");
    await expect(options.filter({ hasText: "Says hello" })).toContainText("/greet");
    await expect(page.getByRole("listbox")).toBeInViewport({ ratio: 1 });
    await checkScreen("complete-command");
    await page.keyboard.type("gre");
    await page.keyboard.press("Tab");
    await page.keyboard.type("@cart");
    await expect(options).toHaveText(["cart.js src", "old.js src/my carts"]);
    await checkScreen("complete-file");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.type("\nand @no");
    await expect(options).toHaveText(["notes.txt"]);
    await page.keyboard.press("Escape");
    await expect(options).toHaveCount(0);
    await expect(field).toHaveValue('/greet @"src/my carts/old.js" and @no');
  });

  await test.step("files are pasted, dropped, refused and removed", async () => {
    const image = await page.screenshot({ clip: { x: 0, y: 0, width: 144, height: 112 } });
    await field.evaluate(
      (target, clipboardData) => target.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true })),
      await transferOf(page, "pasted.png", image),
    );
    const dataTransfer = await transferOf(page, "dropped.txt", Buffer.from("text"));
    await app.main.dispatchEvent("dragenter", { dataTransfer });
    await expect(dock.composer).toHaveAttribute("data-dropping");
    await app.main.dispatchEvent("drop", { dataTransfer });
    await page.locator("input[type=file]").setInputFiles([
      { name: "empty.png", mimeType: "image/png", buffer: Buffer.alloc(0) },
      { name: "cut.png", mimeType: "image/png", buffer: image.subarray(0, 100) },
    ]);
    await expect(app.main.getByRole("alert")).toHaveText([/empty.png is empty/, /cut.png cannot be read/]);
    await expect(dock.composer.getByRole("img", { name: "pasted.png" })).toBeVisible();
    await checkScreen("attachments");
    await dock.button("Remove dropped.txt").click();
    await page.reload();
    await expect(dock.button(/^Remove /)).toHaveAccessibleName("Remove pasted.png");
  });

  await test.step("Shift-Tab steps the mode, and still lets the keyboard out", async () => {
    await field.fill("");
    await field.press("Shift+Tab");
    await expect(dock.picker("Mode")).toHaveText("Accept edits");
    for (const keys of [["Tab", "Shift+Tab"], ["Escape"]]) {
      await field.click();
      for (const key of [...keys, "Shift+Tab"]) await page.keyboard.press(key);
      await expect(dock.button("Remove pasted.png")).toBeFocused();
    }
    await expect(dock.picker("Mode")).toHaveText("Accept edits");
  });

  await test.step("the account's address shows only on a click", async () => {
    const [agent] = await server.call("agents.refresh", {});
    const address = page.getByText(agent?.info.account?.address ?? "an address");
    await dock.button("Usage: API key").click();
    const usage = page.getByRole("dialog", { name: "Usage" });
    await expect(usage).toContainText("Paid by API key");
    await expect(address).toHaveCount(0);
    await usage.getByRole("button", { name: "Show account" }).click();
    await expect(address).toBeVisible();
  });
});
