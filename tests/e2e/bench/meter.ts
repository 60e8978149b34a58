// What a page costs, and when it shows something. Times are in Unix milliseconds.
import type { Page } from "@playwright/test";

export const now = () => performance.timeOrigin + performance.now();

/** Starts counting. The function returned gives the main thread's CPU time and long tasks since. */
export async function meter(page: Page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  async function cpuTime() {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN);
  }
  const long = await page.evaluateHandle(() => {
    const long = { tasks: 0 };
    new PerformanceObserver((list) => (long.tasks += list.getEntries().length)).observe({ type: "longtask" });
    return long;
  });
  const before = await cpuTime();
  return async () => {
    const pageCpu = (await cpuTime()) - before;
    await session.detach();
    return { pageCpu, longTasks: (await long.jsonValue()).tasks };
  };
}

/** An element that matches `selector` and holds `text`, at a time when none matches `without`. */
export interface Sight {
  selector: string;
  text?: string;
  without?: string;
}

/** Runs in the page. */
async function watch({ selector, text = "", without }: Sight): Promise<number> {
  const holds = (element: Element) =>
    element.textContent?.includes(text) && element.checkVisibility({ visibilityProperty: true });
  const deadline = performance.now() + 120_000;
  do {
    if (performance.now() > deadline) throw new Error(`The page never showed ${selector} with "${text}".`);
    // A task that is posted in a frame's callback runs once that frame is painted.
    await new Promise((painted) =>
      requestAnimationFrame(() => scheduler.postTask(() => painted(0), { priority: "user-blocking" })),
    );
  } while ((without && document.querySelector(without)) || ![...document.querySelectorAll(selector)].some(holds));
  return performance.timeOrigin + performance.now();
}

/** The time at the end of the first frame that shows a sight. */
export function shown(page: Page, sight: Sight): Promise<number> {
  return page.evaluate(watch, sight);
}

/** Loads an address in a page that is still blank, and gives the time of the first frame that shows a sight. */
export async function load(page: Page, url: string, sight: Sight): Promise<number> {
  await page.addInitScript(`window.firstSight = (${watch})(${JSON.stringify(sight)})`);
  await page.goto(url, { waitUntil: "commit" });
  return page.evaluate("firstSight");
}

/** Follows a link within the app, and gives how long it takes to show a sight. */
export function follow(page: Page, href: string, sight: Sight): Promise<number> {
  return page.evaluate(`(async () => {
    const link = document.body.appendChild(document.createElement("a"));
    link.href = ${JSON.stringify(href)};
    const start = performance.timeOrigin + performance.now();
    link.click();
    link.remove();
    return (await (${watch})(${JSON.stringify(sight)})) - start;
  })()`);
}

/** Scrolls an element for some frames, by pixels or by a share of its height, and gives the time that each took. */
export function scroll(page: Page, selector: string, frames: number, step: { pixels?: number; share?: number }) {
  return page.locator(selector).evaluate(
    async (box, { frames, pixels = 0, share = 0 }) => {
      const gaps: number[] = [];
      for (let last = performance.now(); gaps.length < frames; last = performance.now()) {
        box.scrollTop += pixels + share * box.scrollHeight;
        await new Promise(requestAnimationFrame);
        gaps.push(performance.now() - last);
      }
      return gaps;
    },
    { frames, ...step },
  );
}

/** Starts counting. The function returned gives the kB that the page has since received on its open sockets and event streams. */
export async function traffic(page: Page) {
  const session = await page.context().newCDPSession(page);
  let bytes = 0;
  const later = new Set<string>();
  session.on("Network.responseReceived", ({ requestId }) => later.add(requestId));
  session.on("Network.dataReceived", ({ requestId, dataLength }) => (bytes += later.has(requestId) ? 0 : dataLength));
  session.on("Network.webSocketFrameReceived", ({ response }) => (bytes += Buffer.byteLength(response.payloadData)));
  await session.send("Network.enable");
  return () => bytes / 1000;
}
