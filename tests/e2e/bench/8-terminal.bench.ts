// What a flood in the terminal costs the rest of the app.
import { test } from "../fixtures";
import { meter, now, shown } from "./meter";
import { measure, wanted } from "./rows";

for (const flood of wanted("terminal", { onRequest: true }) ? ["cat", "yes", "base64 -w0 /dev/urandom"] : []) {
  test(`terminal: ${flood}`, async ({ app, page, model }) => {
    await app.openThread({ backend: "native" }, "Flooded");
    await page.getByRole("button", { name: "Terminal" }).click();
    await shown(page, { selector: ".xterm-rows", text: "project" });
    const input = page.getByLabel("Terminal input");
    const labels = {
      pageCpu: { work: `Terminal runs \`${flood}\`: browser main-thread CPU in 2 s` },
      turn: { work: `Terminal runs \`${flood}\`: a turn on the same socket` },
      prompt: { work: `Terminal runs \`${flood}\`: Ctrl-C to the prompt` },
    };
    await measure(labels, async (run) => {
      await input.focus();
      await page.keyboard.insertText(`PS1='${run}-'stopped; clear; ${flood}`);
      await page.keyboard.press("Enter");
      const spent = await meter(page);
      await page.waitForTimeout(2000);
      const { pageCpu } = await spent();
      await app.composer.fill(await model.script(`Run ${run}.`, [{ say: `Reply ${run}.` }]));
      const sent = now();
      await page.keyboard.press("Enter");
      const turn = (await shown(page, { selector: ".reply", text: `Reply ${run}.` })) - sent;
      await input.focus();
      const pressed = now();
      await page.keyboard.press("Control+c");
      const prompt = (await shown(page, { selector: ".xterm-rows", text: `${run}-stopped` })) - pressed;
      return { pageCpu, turn, prompt };
    });
  });
}
