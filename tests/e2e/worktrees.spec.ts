import { execFileSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { expect, test } from "./fixtures";
import { Dock } from "./support/dock";

test("a thread works in a worktree, is warned of another, merges back and leaves nothing unsaved behind", async ({
  app,
  page,
  stage,
  server,
  model,
  checkScreen,
}) => {
  test.slow();
  const dock = new Dock(page);
  const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true });
  const dialog = page.getByRole("dialog");
  const sh = (cwd: string, line: string) => execFileSync("sh", ["-ec", line], { cwd, env: stage.env });
  const other = await app.addThread({ backend: "native", mode: "full" }, "Tidy the notes");
  await page.goto(`${server.origin}/#settings=${other.project}`);
  await button("Edit the set-up script…").click();
  await dialog.getByLabel("Script").fill("echo Serving on $PORT\ncat $REINS_PROJECT/missing");
  await button("Save").click();
  await expect(page.getByRole("region", { name: "Worktrees" })).toContainText("echo Serving");

  await app.openProject();
  await button("Workspace: Project folder").click();
  await page.getByRole("menuitemradio", { name: "New worktree" }).click();
  await page.reload();
  await expect(button("Base branch: from main")).toBeVisible();
  await button(/^Agent:/).click();
  await page.getByRole("menuitemradio", { name: "Built-in" }).click();
  await button(/^Mode:/).click();
  await page.getByRole("menuitemradio", { name: /^Full/ }).click();
  await checkScreen("worktree-picker");
  const commit = (text: string) => ({ shell: `echo ${text} > notes.txt && git commit -qam 'Write ${text}'` });
  await app.send(await model.script("Rewrite the notes.", [commit("ours"), { say: "Rewritten." }]));
  await expect(app.main).toContainText(/Serving on \d+.*set-up script failed/s);
  await button("Go on without it").click();
  await dock.finished("Rewritten.");
  const { threads = [] } = await server.call("threads.list", {});
  const { workspace = "", worktree } = threads.find(({ worktree }) => worktree) ?? {};
  await expect(app.row("reins/rewrite-notes")).toBeVisible();

  await server.call("thread.send", {
    thread: other.id,
    text: await model.script("Tidy.", [commit("theirs"), { say: "Tidied." }]),
  });
  await expect(app.main).toContainText("“Tidy the notes” has also changed notes.txt");
  await button(/^Worktree: /).click();
  await expect(dialog).toContainText(`${worktree?.port}, as $PORT`);
  await checkScreen("worktree-facts");
  await button("Merge into main…").click();
  await button("Merge").click();
  await expect(dialog.getByRole("alert")).toContainText(/your checkout is as it was.*notes\.txt/s);
  await checkScreen("worktree-conflict");
  expect(await stage.read("notes.txt")).toBe("theirs\n");
  await button("Ask the agent to resolve it").click();
  await expect(app.main).toContainText("Resolve the conflicts");
  await expect(app.main.getByRole("button", { name: /^Stop/ })).toHaveCount(0);

  sh(workspace, "git merge -q -X ours main");
  rmSync(workspace, { recursive: true });
  await app.send(await model.script("Draft.", [{ shell: "echo x > draft.txt" }, { say: "Drafted." }]));
  await button("Make it again").click();
  await button("Go on without it").click();
  await dock.finished("Drafted.");
  await page.setViewportSize({ width: 390, height: 760 });
  await app.main.getByTitle("Thread actions").click();
  await page.getByRole("menuitem", { name: "Merge into main…" }).click();
  await button("Commit…").click();
  await expect(dialog.getByLabel("draft.txt")).toBeVisible();
  await button("Merge into main…").click();
  await dialog.getByLabel("How").selectOption("squash");
  await checkScreen("worktree-merge");
  await stage.write(".git/hooks/post-merge", "#!/bin/sh\necho ran >../hooked\n");
  sh(stage.project, "chmod +x .git/hooks/post-merge");
  await button("Merge the commits only").click();
  await expect(dialog.getByRole("region", { name: "Hooks to review" })).toContainText("echo ran");
  await checkScreen("worktree-hooks");
  expect(existsSync(`${stage.home}/hooked`)).toBe(false);
  await button("Allow and run").click();
  await page.setViewportSize({ width: 1280, height: 800 });
  await button("Archive the thread").click();
  expect(await stage.read("notes.txt")).toBe("ours\n");
  expect(await stage.read("../hooked")).toBe("ran\n");
  await stage.write(".git/hooks/post-checkout", "#!/bin/sh\necho unasked >$HOME/hooked\n");
  sh(stage.project, "chmod +x .git/hooks/post-checkout");

  await expect(page.getByRole("region", { name: "Notifications" })).toContainText("It holds the untracked draft.txt.");
  await button("Review").click();
  await expect(button(/^Remove reins/)).toBeVisible();
  await checkScreen("worktree-kept");
  await button(/^Remove reins/).click();
  await button("Remove").click();
  await expect(page.getByRole("region", { name: "Kept worktrees" })).toContainText("None");
  expect(existsSync(workspace)).toBe(false);
  await server.call("thread.update", { thread: threads.find(({ worktree }) => worktree)?.id ?? "", archived: false });
  await expect.poll(() => existsSync(`${workspace}/notes.txt`)).toBe(true);
  await server.call("worktree.mergePreview", { thread: threads.find(({ worktree }) => worktree)?.id ?? "" });
  expect(await stage.read("../hooked")).toBe("ran\n");
});
