import type { Page } from "@playwright/test";
import { expect, test } from "../fixtures";
import { addHeavyThread } from "../support/heavy";
import { follow, shown } from "./meter";
import { memory } from "./process";
import type { Reins } from "./products";
import { markdown, streamed } from "./reply";
import { measure, quantile, wanted } from "./rows";
import { onReins, type Scene } from "./scene";

const sentence = "Now make the probe time out sooner, and say in the guide why it does. ";

/** Types after a draft, and gives the time from a key to the end of the frame that shows it. */
async function type(page: Page, composer: string, draft = "") {
  await page.locator(composer).fill(draft);
  const lags = await page.evaluateHandle(() => {
    const lags: number[] = [];
    // A task that is posted in a frame's callback runs once that frame is painted.
    window.onkeydown = ({ timeStamp }) =>
      requestAnimationFrame(() => setTimeout(() => lags.push(performance.now() - timeStamp)));
    return lags;
  });
  await page.keyboard.type(sentence, { delay: 50 });
  await expect(page.locator(composer)).toHaveValue(draft + sentence);
  return quantile(await lags.jsonValue(), 0.95);
}

async function inCrowd(scene: Scene<Reins>) {
  const { product, model } = scene;
  const gate = model.gate();
  const prompt = await model.script("Explain it.", [{ ...streamed(markdown(20)), gate: gate.name }]);
  await scene.start();
  const links: string[] = [];
  while (links.length < 50) links.push(await product.addThread());
  const page = await scene.open(links[0] ?? "");
  for (const link of links) await product.call("thread.send", { thread: link.replace("#thread=", ""), text: prompt });
  await expect.poll(async () => (await model.requests(prompt)).length).toBe(links.length);
  await gate.release();
  await shown(page, { selector: product.reply, text: "mark1x" });
  const lag = await type(page, product.composer);
  await expect(page.getByText("The end."), "the stream outlasts the typing").toHaveCount(0);
  await shown(page, scene.answered("The end."));
  const { threads = [] } = await product.call("threads.list", { archived: false });
  expect(threads.map(({ status }) => status)).toEqual(links.map(() => "idle"));
  return { lag, memory: memory(product.pid, "VmHWM") };
}

if (wanted("crowd")) {
  const labels = {
    lag: { work: "50 threads each stream 200 deltas a second: key to paint, p95", target: { under: 50 } },
    memory: { work: "50 threads stream: peak server memory", unit: "MiB", target: { under: 150 } },
  };
  test("crowd", ({ browser }) => measure(labels, () => onReins(browser, inCrowd)));
}

async function inHeavyThread(scene: Scene<Reins>) {
  const { product, model } = scene;
  const gate = model.gate();
  const prompt = await model.script("Explain it.", [{ ...streamed(markdown(20)), gate: gate.name }]);
  await product.start();
  const links: string[] = [];
  while (links.length < 5) links.push(await product.addThread());
  const page = await scene.open(links[0] ?? "");
  await addHeavyThread(page, product, scene.stage.project);
  for (const link of links) await product.call("thread.send", { thread: link.replace("#thread=", ""), text: prompt });
  await expect.poll(async () => (await model.requests(prompt)).length).toBe(links.length);
  await gate.release();
  const open = await follow(page, "#thread=heavy", { selector: ".call", text: "make 100-100." });
  const lag = await type(page, product.composer);
  const { threads = [] } = await product.call("threads.list", { archived: false });
  expect(
    threads.filter(({ status }) => status === "working"),
    "the streams outlast the typing",
  ).toHaveLength(5);
  return { open, lag };
}

if (wanted("heavy", { onRequest: true })) {
  const labels = {
    open: { work: "Open 10,000 calls and 100 images while five threads stream", target: { under: 1000 } },
    lag: { work: "In that thread: key to paint, p95", target: { under: 50 } },
  };
  test("heavy", ({ browser }) => measure(labels, () => onReins(browser, inHeavyThread)));
}

async function alone(scene: Scene) {
  const { product } = scene;
  await scene.start();
  const page = await scene.open(await product.addThread());
  return { empty: await type(page, product.composer), long: await type(page, product.composer, sentence.repeat(280)) };
}

if (wanted("typing", { onRequest: true })) {
  const labels = {
    empty: { work: "Key to paint, p95", target: { under: 50 } },
    long: { work: "Key to paint after a draft of 20 kB, p95", target: { under: 50 } },
  };
  test("typing", ({ browser }) => measure(labels, () => onReins(browser, alone)));
}
