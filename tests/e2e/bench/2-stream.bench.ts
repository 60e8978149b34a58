import type { Page } from "@playwright/test";
import { expect, test } from "../fixtures";
import { meter, shown, traffic } from "./meter";
import { cpuTime } from "./process";
import { markdown, markPattern, streamed } from "./reply";
import { measure, quantile, wanted } from "./rows";
import { onReins, type Scene, sideBySide } from "./scene";

/** Notes when each mark first enters the page. `ended` settles with the last one or after a minute, so nothing polls meanwhile. */
function watchMarks(page: Page, last: string) {
  return page.evaluateHandle(
    ({ pattern, last }) => {
      const times: Record<string, number> = {};
      const ended = new Promise<void>((resolve) => {
        setTimeout(resolve, 60_000);
        new MutationObserver((changes) => {
          const at = performance.timeOrigin + performance.now();
          for (const { type, target, addedNodes } of changes) {
            for (const node of type === "characterData" ? [target] : addedNodes) {
              for (const mark of node.textContent?.match(pattern) ?? []) times[mark] ??= at;
            }
          }
          if (times[last]) resolve();
        }).observe(document.body, { subtree: true, childList: true, characterData: true });
      });
      return { times, ended };
    },
    { pattern: markPattern, last },
  );
}

/** With `outruns`, a row may scroll past between two frames. Its marks then count from the next one that shows. */
async function stream(scene: Scene, sections: number, { outruns = false } = {}) {
  const { product, model } = scene;
  const step = streamed(markdown(sections));
  const marks = [...step.say.matchAll(markPattern)];
  const gate = model.gate();
  await scene.start();
  const page = await scene.open(await product.addThread());
  // What a first turn sets up is no part of streaming.
  await scene.turn(page, await model.script("Say hello.", [{ say: "Hello." }]), "Hello.");
  await scene.send(page, await model.script("Explain it.", [{ ...step, gate: gate.name, clock: "reply" }]));
  await gate.reached();
  await scene.settle(page);

  const seen = await watchMarks(page, marks.at(-1)?.[0] ?? "");
  const [received, spent, before] = [await traffic(page), await meter(page), cpuTime(product.pid)];
  await gate.release();
  await seen.evaluate(({ ended }) => ended);
  await shown(page, scene.answered("The end."));
  const costs = { serverCpu: cpuTime(product.pid) - before, bytes: received(), ...(await spent()) };

  const [times, written] = [await seen.evaluate(({ times }) => times), await model.clock("reply")];
  let next = NaN;
  const delays = marks.toReversed().map(({ 0: mark, index }) => {
    next = times[mark] ?? (outruns ? next : NaN);
    return next - (written[Math.floor((index + mark.length - 1) / step.chunk)] ?? NaN);
  });
  expect(delays.filter(Number.isNaN), "marks that never showed").toHaveLength(0);
  return { ...costs, p50: quantile(delays, 0.5), p95: quantile(delays, 0.95) };
}

if (wanted("stream")) {
  const labels = {
    serverCpu: { work: "Stream of 36 kB in 2,000 deltas: server CPU", target: { times: 5 } },
    bytes: { work: "Stream: bytes on the socket", unit: "kB", target: { times: 5 } },
    p50: { work: "Stream: model write to DOM, p50" },
    p95: { work: "Stream: model write to DOM, p95", target: { times: 1, under: 1000 / 60 } },
    pageCpu: { work: "Stream: browser main-thread CPU", target: { times: 2 } },
    longTasks: { work: "Stream: long tasks", unit: "", target: { under: 1 } },
  };
  test("stream", ({ browser }) => sideBySide(browser, labels, (scene) => stream(scene, 20)));
}

if (wanted("megabyte", { onRequest: true })) {
  const labels = {
    serverCpu: { work: "Stream of 1 MB in 2,000 deltas: server CPU" },
    p95: { work: "Stream of 1 MB: model write to DOM, p95" },
    pageCpu: { work: "Stream of 1 MB: browser main-thread CPU" },
    longTasks: { work: "Stream of 1 MB: long tasks", unit: "", target: { under: 1 } },
  };
  test("megabyte", ({ browser }) =>
    measure(labels, () => onReins(browser, (scene) => stream(scene, 555, { outruns: true }))));
}
