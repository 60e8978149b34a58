import { chmod } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "./fixtures";
import { Timeline } from "./support/timeline";

test("a harness that is missing or crashes says why, and Retry sends the prompt once", async ({
  app,
  page,
  server,
  stage,
  model,
  checkScreen,
}) => {
  const timeline = new Timeline(page);
  const failure = timeline.box.getByRole("alert");
  const path = join(stage.root, "claude-elsewhere");
  async function install(script: string) {
    await stage.write(path, `#!/bin/sh\n${script}\n`);
    await chmod(path, 0o700);
  }
  const config = { agents: [{ name: "claude", kind: "claude", path }] };
  await stage.write(join(stage.reinsHome, "config.json"), JSON.stringify(config));
  await server.restart();

  await app.openThread({}, "A bad start");
  const prompt = await model.script("Are you there?", [{ say: "I am." }]);
  await app.send(prompt);
  await expect(failure).toContainText("claude-elsewhere");
  await expect(failure.getByRole("button")).toHaveText(["Retry", "Agent settings"]);
  await checkScreen("mishap-missing");

  await install(`[ "$1" = --version ] && exec claude "$@"\necho "libmoon.so: no such file" >&2\nexit 127`);
  await failure.getByRole("button", { name: "Retry" }).click();
  await expect(failure.last()).toContainText("libmoon.so: no such file");
  await checkScreen("mishap-crashed");

  await install('exec claude "$@"');
  await failure.getByRole("button", { name: "Retry" }).click();
  await expect(timeline.text("I am.")).toBeVisible();
  await expect(timeline.box.getByRole("status")).toHaveCount(0);
  await expect(failure).toHaveCount(0);
  await expect(timeline.text(prompt)).toHaveCount(1);
  expect((await model.lastSeen(prompt)).split(prompt)).toHaveLength(2);
});

test("a retry counts down, and a turn outlives the server as interrupted", async ({
  app,
  page,
  server,
  model,
  checkScreen,
}) => {
  const timeline = new Timeline(page);
  await app.openThread({}, "Bad weather");
  await app.send(await model.script("Try hard.", [{ fail: { status: 500, retryAfter: 55 } }]));
  const countdown = timeline.text(/^Retrying in \d+s/);
  const secondsLeft = async () => Number(/\d+/.exec(await countdown.innerText())?.[0]);
  const first = await secondsLeft();
  await expect.poll(secondsLeft).toBeLessThan(first);
  await app.composer.press("Escape");
  await expect(timeline.text("Interrupted")).toBeVisible();

  await app.send(await model.script("Try again.", [{ say: `Half a ${model.gate().here}thought.` }]));
  await expect(timeline.text("Half a")).toBeVisible();
  await server.stop();
  await expect(page.getByRole("alert").filter({ hasText: "The server is not running" })).toBeVisible();
  await expect(timeline.box.getByRole("status")).toHaveText("Waiting for the server");
  await checkScreen("mishap-server-gone");
  await server.start();
  await expect(timeline.text("Interrupted")).toHaveCount(2);
  await expect(timeline.text("Half a")).toBeVisible();
  await expect(app.row("Bad weather")).toContainText("Interrupted");
  await app.send(await model.script("Go on.", [{ say: "A whole thought." }]));
  await expect(timeline.text("A whole thought.")).toBeVisible();
});

test("a signed-out harness says how to sign in", async ({ app, page, server, stage, checkScreen }) => {
  const { ANTHROPIC_API_KEY: _, ...signedOut } = stage.env;
  stage.env = signedOut;
  await server.restart();
  await app.openThread({}, "Signed out");
  await app.send("Are you there?");
  const failure = new Timeline(page).box.getByRole("alert");
  await expect(failure).toContainText("claude auth login");
  await expect(failure.getByRole("button", { name: "Retry" })).toBeVisible();
  await checkScreen("mishap-signed-out");
});
