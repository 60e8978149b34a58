import { expect, type Locator, type Page } from "@playwright/test";

/** The open thread's timeline. */
export class Timeline {
  readonly box: Locator;
  /** The summaries of finished turns. */
  readonly folds: Locator;
  readonly jump: Locator;

  constructor(private page: Page) {
    this.box = page.getByRole("region", { name: "Timeline" });
    this.folds = this.box.locator(".fold");
    this.jump = page.getByRole("button", { name: "Jump to the end" });
  }

  /** The tool call whose line holds these words, with whatever shows under the line. */
  call(words: string | RegExp): Locator {
    return this.box.locator(".call", { has: this.page.locator(".line", { hasText: words }) });
  }

  async open(words: string | RegExp): Promise<Locator> {
    const call = this.call(words);
    await call.getByRole("button", { expanded: false }).click();
    return call;
  }

  text(words: string | RegExp): Locator {
    return this.box.getByText(words);
  }

  /** Turns the wheel over the timeline, as far as it takes to bring something into view. */
  async wheelTo(target: Locator, pixels: number) {
    await this.box.hover({ position: { x: 20, y: 20 } });
    await expect(async () => {
      await this.page.mouse.wheel(0, pixels);
      await this.settled();
      await expect(target).toBeInViewport({ timeout: 1 });
    }).toPass({ intervals: [0], timeout: 60_000 });
  }

  /** Waits until neither the scroll position nor the height has changed for some frames. */
  settled(): Promise<void> {
    return this.box.evaluate(async (box) => {
      for (let last = "", calm = 0; calm < 4; ) {
        await new Promise(requestAnimationFrame);
        const now = `${box.scrollTop} ${box.scrollHeight}`;
        calm = now === last ? calm + 1 : 0;
        last = now;
      }
    });
  }

  /** Notes where an element is painted in every frame. The function returned gives how far it ever strayed. */
  async watchPlace(target: Locator): Promise<() => Promise<number>> {
    const watch = await target.evaluateHandle(
      (element, box) => {
        // Within the timeline, since the notice of a slow reconnection moves all of it.
        const top = () => element.getBoundingClientRect().top - (box?.getBoundingClientRect().top ?? 0);
        const start = top();
        const seen = { strayed: 0, over: false };
        // A task queued in a frame runs after its layout and its resize observers.
        const next = () => requestAnimationFrame(() => scheduler.postTask(look, { priority: "user-blocking" }));
        function look() {
          const distance = element.isConnected ? Math.abs(top() - start) : Infinity;
          seen.strayed = Math.max(seen.strayed, distance);
          if (!seen.over) next();
        }
        next();
        return seen;
      },
      await this.box.elementHandle(),
    );
    return async () => {
      await this.settled();
      return watch.evaluate((seen) => Object.assign(seen, { over: true }).strayed);
    };
  }
}
