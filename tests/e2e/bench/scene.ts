import type { Browser, Page } from "@playwright/test";
import { expect } from "../fixtures";
import { Model } from "../support/model";
import { type Stage, startStage } from "../support/stage";
import { load, now, type Sight, shown } from "./meter";
import { cpuTime } from "./process";
import { OpenCode, type Product, Reins } from "./products";
import { type Figures, type Labels, measure } from "./rows";

/** A product that is not yet started, on a stage of its own. */
export class Scene<P extends Product = Product> {
  readonly model: Model;
  private pages: Page[] = [];

  constructor(
    private browser: Browser,
    readonly stage: Stage,
    readonly product: P,
  ) {
    this.model = new Model(stage.control);
  }

  /** Starts the server and lets it finish starting, so that none of that is counted. */
  async start() {
    await this.product.start();
    await this.product.warmUp();
  }

  /** A page with an empty cache, which takes the place of the last. */
  async blankPage(): Promise<Page> {
    await this.closePages();
    const page = await this.browser.newPage();
    this.pages.push(page);
    // Chromium goes on starting processes for a new profile, which is no product's time.
    await page.waitForTimeout(500);
    return page;
  }

  /** Shows a link in a new page, and waits until what the load set off is over. */
  async open(link: string, sight: Sight = { selector: this.product.composer }): Promise<Page> {
    const page = await this.blankPage();
    await load(page, this.product.address(link), sight);
    await this.settle(page);
    return page;
  }

  /** Waits until the server uses under a tenth of a core, for 15 s at most. */
  async settle(page: Page) {
    for (let waits = 0, used = Infinity; used >= 50 && waits < 30; waits++) {
      const before = cpuTime(this.product.pid);
      await page.waitForTimeout(500);
      used = cpuTime(this.product.pid) - before;
    }
  }

  /** How long a link takes to show a sight in a browser with an empty cache. */
  async openCold(link: string, sight: Sight): Promise<number> {
    const page = await this.blankPage();
    const start = now();
    return (await load(page, this.product.address(link), sight)) - start;
  }

  /** A reply with that text, in a thread that has stopped working. */
  answered(text: string): Sight {
    return { selector: this.product.reply, text, without: this.product.working };
  }

  /** Types a prompt and sends it, and gives the time at which Enter went down. */
  async send(page: Page, prompt: string): Promise<number> {
    await page.locator(this.product.composer).fill(prompt);
    const sent = now();
    await page.keyboard.press("Enter");
    return sent;
  }

  /** Gives the time from Enter until the turn is seen to have ended with that text. */
  async turn(page: Page, prompt: string, answer: string): Promise<number> {
    const sent = await this.send(page, prompt);
    return (await shown(page, this.answered(answer))) - sent;
  }

  async closePages() {
    await Promise.all(this.pages.splice(0).map((page) => page.close()));
  }
}

async function play<P extends Product, T>(
  browser: Browser,
  make: (stage: Stage) => P,
  work: (scene: Scene<P>) => Promise<T>,
): Promise<T> {
  const stage = await startStage();
  const scene = new Scene(browser, stage, make(stage));
  try {
    const result = await work(scene);
    expect(await scene.model.refusals()).toEqual([]);
    return result;
  } finally {
    await scene.closePages();
    await scene.product.stop();
    await stage.close();
  }
}

export function onReins<T>(browser: Browser, work: (scene: Scene<Reins>) => Promise<T>): Promise<T> {
  return play(browser, (stage) => new Reins(stage), work);
}

/** Does the same work on Reins and on OpenCode, by turns and on a new stage each time. */
export function sideBySide<Name extends string>(
  browser: Browser,
  labels: Labels<Name>,
  work: (scene: Scene) => Promise<Figures<NoInfer<Name>>>,
) {
  const run = () => play(browser, (stage) => new OpenCode(stage), work);
  return measure(labels, () => onReins(browser, work), { name: "OpenCode", run });
}
