import { expect, test } from "./fixtures";
import { PoorLink } from "./support/link";
import { Timeline } from "./support/timeline";

// Tall enough to hold every row, so that two views can be compared whole.
const viewport = { width: 1280, height: 1400 };
test.use({ viewport });

const words = (name: string) => Array.from({ length: 60 }, (_, n) => `${name}${n}`).join(" ");
const isSend = (message: string) => message.includes('"method":"thread.send"');
const isTurnEnd = (message: string) => /"change":\{"turn":.*"status":"completed"/.test(message);

for (const [backend, seed] of Object.entries({ claude: 20_011, codex: 77_003 })) {
  test(`over a poor link a thread of ${backend} equals a fresh load`, async ({ app, browser, page, server, model }) => {
    const timeline = new Timeline(page);
    const link = new PoorLink(seed);
    const { id } = await app.openThread({ backend, mode: "full" }, "Poor link");
    await link.install(page);
    await page.reload();

    // Another window has the thread open and runs no script until the end.
    const stalled = new Timeline(await browser.newPage({ viewport }));
    await stalled.box.page().goto(`${server.url}&thread=${id}`);
    await stalled.box.page().getByText("No messages yet").waitFor();
    const stall = await stalled.box.page().context().newCDPSession(stalled.box.page());
    await stall.send("Debugger.enable");
    const paused = new Promise((resolve) => stall.once("Debugger.paused", resolve));
    await stall.send("Runtime.evaluate", { expression: "setTimeout(() => { debugger; })" });
    await test.step("pause", () => paused, { timeout: 30_000 });

    const prompts = ["The first request.", "The second request.", "The third request."];
    const sendCuts = [
      () => link.cut("before", isSend),
      () => link.cut("after", isSend),
      () => link.cut("before", (message) => message.includes('"kind":"user"') && message.includes("third")),
    ];
    for (const [turn, prompt] of prompts.entries()) {
      const end = model.gate();
      await model.script(prompt, [
        { think: words("thought"), shell: `echo ${turn}; exit ${turn}`, paceMs: 3 },
        { say: `${words(`turn${turn}word`)} ${end.here}Finished ${turn}.`, paceMs: 12 },
      ]);
      await Promise.all([sendCuts[turn]?.(), app.send(prompt)]);
      link.cutAtRandom(0.04);
      await expect(timeline.text(words(`turn${turn}word`))).toBeVisible();
      link.cutAtRandom(0);
      await expect.poll(() => link.carriesThread).toBe(true);
      await expect(timeline.box.getByRole("status")).toHaveText("Working");
      await Promise.all([link.cut(turn === 1 ? "after" : "before", isTurnEnd), end.release()]);
      await expect(timeline.text(`${words(`turn${turn}word`)} Finished ${turn}.`)).toBeVisible();
      await expect(timeline.folds).toHaveCount(turn + 1);
    }
    expect(link.chanceCuts).toBeGreaterThan(0);

    await test.step("resume", () => stall.send("Debugger.resume"), { timeout: 30_000 });

    const fresh = new Timeline(await page.context().newPage());
    await fresh.box.page().goto(`${server.url}&thread=${id}`);
    for (const view of [fresh, timeline, stalled]) {
      await expect(view.folds).toHaveCount(prompts.length);
      for (const turn of prompts.keys()) {
        await view.folds.nth(turn).click();
        await expect(view.call(`echo ${turn}`)).toBeVisible();
      }
    }
    const wanted = await fresh.box.ariaSnapshot();
    for (const view of [timeline, stalled]) await expect.poll(() => view.box.ariaSnapshot()).toBe(wanted);
    await stalled.box.page().close();
    await expect(timeline.box.locator(".bubble")).toHaveText(prompts.map((prompt) => `You: ${prompt}`));
    const heard = await model.lastSeen("The third request.");
    expect(prompts.map((prompt) => heard.split(prompt).length - 1)).toEqual([1, 1, 1]);
  });
}
