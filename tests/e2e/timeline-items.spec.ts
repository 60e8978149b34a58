import { chmod } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "./fixtures";
import { Timeline } from "./support/timeline";

test("attachments, questions, plans and background calls show", async ({ app, page, server, model, checkScreen }) => {
  const timeline = new Timeline(page);
  const prompt = await model.script("Plan the store.", [
    { question: { text: "Which store?", options: ["SQLite", "Files"] } },
    { plan: "# Store\n1. Add the **schema**\n2. Migrate" },
    { shell: "tail -f notes.txt", background: true },
    { say: "It is watching." },
  ]);
  const { id } = await app.openThread({ mode: "plan" }, "A store");
  const upload = async (name: string, data: Buffer | string) => {
    const headers = { Authorization: `Bearer ${server.token}` };
    return (await (await page.request.post(`${server.origin}/attachments?name=${name}`, { headers, data })).json()).id;
  };
  const attachments = [await upload("screen.png", await page.screenshot()), await upload("schema.sql", "select 1")];
  await server.call("thread.send", { thread: id, text: prompt, attachments });
  await expect(timeline.box.getByRole("img", { name: "screen.png" })).toBeVisible();
  await expect(timeline.text("schema.sql")).toBeVisible();
  await expect(timeline.text("needs your answer")).toBeVisible();
  await timeline.box.getByRole("button", { name: "View screen.png" }).click();
  await expect(page.getByRole("dialog").getByRole("img")).toHaveJSProperty("naturalWidth", 1280);
  await page.keyboard.press("Escape");

  await page.getByText("SQLite").click();
  await page.getByRole("button", { name: "Answer", exact: true }).click();
  await expect(timeline.box.locator(".answered")).toHaveText(/Which store\?\s*SQLite/);
  await page
    .getByRole("button", { name: /^Accept/ })
    .first()
    .click();
  await expect(timeline.box.locator(".plan").getByRole("listitem")).toHaveText(["Add the schema", "Migrate"]);

  await timeline.folds.click();
  await expect(timeline.call("tail -f notes.txt")).toContainText("background");
  await expect(timeline.text("Plan accepted")).toBeVisible();
  await checkScreen("timeline-plan");
  await page.setViewportSize({ width: 420, height: 800 });
  await checkScreen("timeline-narrow");
});

test("hostile text stays text", async ({ app, page, server, model, checkScreen }) => {
  const timeline = new Timeline(page);
  const bait = `${server.origin}/bait`;
  const html = `<img src="${bait}" onerror="document.title='run'"><script>document.title='run'</script>`;
  const say = [
    html,
    `<iframe src="${bait}"></iframe><style>body{display:none}</style>`,
    `![chart](${bait}.png) and [click me](javascript:document.title='run')`,
    "| File | State |\n|---|--:|\n| `a.go` | <b>new</b> |",
    "- [x] read\n- [ ] write\n  - nested\n\n> A quote",
  ].join("\n\n");
  const loaded: string[] = [];
  page.on("request", (request) => request.url().startsWith(bait) && loaded.push(request.url()));
  await app.openThread({ mode: "full" }, html);
  const rightToLeft = "\u202E";
  const shell = String.raw`printf '<b>out</b>\033]8;;javascript:x\033\\link\033]8;;\033\\'; false # ${rightToLeft}txt`;
  await app.send(await model.script(`Repeat ${html}`, [{ think: html, shell }, { say }]));

  await timeline.folds.click();
  await timeline.box.getByRole("button", { name: /^Thought/ }).click();
  await expect(timeline.call("printf")).toContainText("U+202Etxt");
  await expect(timeline.call("printf").locator("pre")).toHaveText("<b>out</b>link");
  await expect(timeline.text(html)).toHaveCount(3);
  await timeline.text("click me").click();
  await expect(timeline.box.getByRole("link", { name: "Image: chart" })).toHaveAttribute("href", `${bait}.png`);
  await expect(timeline.box.locator(`a:not([href^="${bait}"])`)).toHaveCount(0);
  await expect(app.main.locator("img, script, iframe, style, td b")).toHaveCount(0);
  await expect(page).not.toHaveTitle("run");
  expect(loaded).toEqual([]);
  await checkScreen("timeline-hostile");
});

test("an unknown item can be read, and a stall has a way out", async ({
  app,
  page,
  server,
  stage,
  model,
  checkScreen,
}) => {
  const timeline = new Timeline(page);
  const event = JSON.stringify({ type: "hologram", filler: "x ".repeat(600), colour: "teal" });
  const path = join(stage.root, "newer-claude");
  await stage.write(path, `#!/bin/sh\nclaude "$@" | sed -u '/"type":"message_start"/i\\\n${event}\n'\n`);
  await chmod(path, 0o700);
  const config = { stallSeconds: 1, agents: [{ name: "claude", kind: "claude", path }] };
  await stage.write(join(stage.reinsHome, "config.json"), JSON.stringify(config));
  await server.restart();

  await app.openThread({}, "A newer harness");
  await app.send(await model.script("Go on.", [{ say: `So far ${model.gate().here}so good.` }]));
  await timeline.box.getByRole("button", { name: "Unknown item hologram" }).click();
  await expect(timeline.text('"colour": "teal"')).toBeVisible();
  await expect(timeline.text("So far")).toBeVisible();
  await expect(timeline.text(/^Nothing from Claude Code for \d/)).toBeVisible();
  await checkScreen("timeline-stalled");
  await timeline.box.getByRole("button", { name: "Stop the turn" }).click();
  await expect(timeline.text("Interrupted")).toBeVisible();
});
