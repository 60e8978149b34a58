import type { Page } from "@playwright/test";

type Figures = Record<string, number>;

/** Returns a function that runs some work and gives the CPU time, in ms, that the page's main thread spent meanwhile. */
export async function cpuMeter(page: Page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  async function read(name: string) {
    const { metrics } = await session.send("Performance.getMetrics");
    return (metrics.find((metric) => metric.name === name)?.value ?? 0) * 1000;
  }
  const parts = { cpu: "TaskDuration", script: "ScriptDuration", layout: "LayoutDuration" };
  const readAll = () => Promise.all(Object.values(parts).map(read));
  return async (work: () => Promise<Figures>): Promise<Figures> => {
    const before = await readAll();
    const figures = await work();
    const spent = (await readAll()).map((ms, n) => ms - (before[n] ?? 0));
    return { ...figures, ...Object.fromEntries(Object.keys(parts).map((part, n) => [part, spent[n] ?? 0])) };
  };
}

/** Gives the page's time at the first frame in which an element that matches the selector holds the text. */
export function shown(page: Page, selector: string, text = ""): Promise<number> {
  return page.evaluate(
    async ({ selector, text }) => {
      const holds = (element: Element) =>
        element.textContent?.includes(text) && element.checkVisibility({ visibilityProperty: true });
      do await new Promise(requestAnimationFrame);
      while (![...document.querySelectorAll(selector)].some(holds));
      return performance.now();
    },
    { selector, text },
  );
}

/** Prints the median of each figure. */
export async function report(name: string, runs: number, run: (n: number) => Promise<Figures>) {
  const all: Figures[] = [];
  for (let n = 0; n < runs; n++) all.push(await run(n));
  const median = (key: string) => all.map((figures) => figures[key] ?? 0).sort((a, b) => a - b)[runs >> 1] ?? 0;
  const medians = Object.keys(all[0] ?? {}).map((key) => `${key} ${Math.round(median(key))}`);
  console.log(`${name}: ${medians.join(", ")}`);
}
