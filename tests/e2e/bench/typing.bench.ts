// The time from a key in the composer to the end of the frame that shows it, in ms.
import type { Page } from "@playwright/test";
import { test } from "../fixtures";
import { cpuMeter, report, shown } from "./meter";

const sentence = "Now make the probe time out sooner, and say in the guide why it does. ".repeat(2);
const section = "## Step\n\nThe pool holds **its lock** while `ping` runs.\n\n```go\nreturn p.ping()\n```\n\n";

async function type(page: Page) {
  const lags = await page.evaluateHandle(() => {
    const lags: number[] = [];
    // A task that is posted in a frame's callback runs once that frame is painted.
    window.onkeydown = ({ timeStamp }) =>
      requestAnimationFrame(() => setTimeout(() => lags.push(performance.now() - timeStamp)));
    return lags;
  });
  await page.keyboard.type(sentence, { delay: 50 });
  const sorted = (await lags.jsonValue()).sort((a, b) => a - b);
  const at = (share: number) => sorted[Math.floor(share * (sorted.length - 1))] ?? 0;
  return { keys: sorted.length, median: at(0.5), p95: at(0.95), worst: at(1) };
}

test("typing", async ({ app, page, server, model }) => {
  const measure = await cpuMeter(page);
  for (const [name, draft] of Object.entries({ empty: "", "20 kB": sentence.repeat(140) })) {
    await report(`idle, ${name} draft`, 3, async () => {
      await app.openThread();
      await app.composer.fill(draft);
      return measure(() => type(page));
    });
  }
  await report("while 200 deltas a second stream", 3, async (run) => {
    const { id } = await app.openThread();
    await app.send(await model.script(`Run ${run}.`, [{ say: section.repeat(2000), chunk: 18, paceMs: 5 }]));
    await shown(page, "h2, h3, h4", "Step");
    const figures = await measure(() => type(page));
    await server.call("thread.stop", { thread: id });
    return figures;
  });
});
