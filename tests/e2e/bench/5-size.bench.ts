import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "../fixtures";
import { follow, meter, scroll } from "./meter";
import { measure, quantile, repeats, repository, wanted } from "./rows";
import { onReins, type Scene } from "./scene";

const endOf = (thread: string) => ({ selector: ".bubble", text: `of ${thread}.` });

async function atSize(scene: Scene) {
  const { stage } = scene;
  execFileSync("go", ["run", "./tests/seed", join(stage.reinsHome, "reins.db"), stage.home], { cwd: repository });
  await scene.start();

  const open = (thread: string) => async () => {
    const link = `#thread=${thread}`;
    const inApp = await follow(await scene.open("#thread=thread-0"), link, endOf(thread));
    return { inApp, cold: await scene.openCold(link, endOf(thread)) };
  };
  const opening = {
    inApp: { work: "Open 50,000 items in the app, among 5,000 threads", target: { within: 1.5 } },
    cold: { work: "Open 50,000 items from a cold URL", target: { within: 1.5 } },
  };
  await measure(opening, open("long"), { name: "500 items", run: open("short") }, repeats + 2);

  const scrolling = {
    longTasks: { work: "Scroll up 50,000 items for 200 frames: long tasks", unit: "", target: { under: 1 } },
    frame: { work: "Scroll: a frame, p95" },
  };
  await measure(scrolling, async () => {
    const page = await scene.open("#thread=long", endOf("long"));
    const spent = await meter(page);
    const frames = await scroll(page, "[aria-label=Timeline]", 200, { pixels: -120 });
    const figures = { ...(await spent()), frame: quantile(frames, 0.95) };
    const turn = Number(/Request (\d+)/.exec(await page.locator(".bubble").first().innerText())?.[1]);
    expect(turn, "the turn that scrolling came to").toBeLessThan(4970);
    return figures;
  });
}

if (wanted("size")) test("size", ({ browser }) => onReins(browser, atSize));
