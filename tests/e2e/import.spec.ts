import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "./fixtures";

test("history is offered at first run, and a thread goes to the terminal and back", async ({
  page,
  stage,
  model,
  server,
  checkScreen,
}) => {
  async function terminal(command: string) {
    const running = promisify(execFile)("/bin/bash", ["-c", command], { cwd: stage.project, env: stage.env });
    running.child.stdin?.end();
    await running;
  }
  await model.script("Count the notes", [{ shell: "wc -l notes.txt" }, { say: "There are three." }]);
  await terminal("claude -p 'Count the notes'");
  await terminal("echo garbage >> ~/.claude/projects/*/*.jsonl");
  await server.start();
  await page.goto(server.url);
  const main = page.getByRole("main");

  const offer = page.getByRole("region", { name: "Your history" });
  await expect(offer).toContainText("1 session of Claude Code");
  await checkScreen("import-offer");
  await offer.getByRole("button", { name: "Import" }).click();
  await expect(main.getByRole("status")).toContainText("1 new thread · 1 turn · 1 tool call");
  await expect(page.getByRole("region", { name: "Could not be read" })).toContainText(/not JSON.*\.jsonl, line \d+/);
  await checkScreen("import-report");
  await main.getByRole("button", { name: "Import again" }).click();
  await expect(main.getByRole("status")).toHaveText("Nothing new in 1 session.");

  await page.getByRole("link", { name: "Count the notes" }).click();
  await expect(main.getByText("There are three.")).toBeVisible();
  await main.getByRole("button", { name: "Actions for Count the notes" }).click();
  await page.getByRole("menuitem", { name: "Continue in the terminal" }).click();
  const away = page.getByRole("region", { name: "In the terminal" });
  await model.script("And the last?", [{ say: "It is three." }]);
  await terminal(`${await away.locator("pre").textContent()} -p 'And the last?'`);
  await page.evaluate(() => window.dispatchEvent(new Event("focus")));
  await expect(main.getByText("It is three.")).toBeVisible();
  await checkScreen("away");
  await page.setViewportSize({ width: 420, height: 720 });
  await checkScreen("away-narrow");
  await away.getByRole("button", { name: "Continue here" }).click();
  await expect(away).toBeHidden();
  await expect(main.getByText("It is three.")).toHaveCount(1);
});
