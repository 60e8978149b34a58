import { test as base, expect } from "@playwright/test";
import { App } from "./support/app";
import { Model } from "./support/model";
import { checkScreen } from "./support/screen";
import { Server } from "./support/server";
import { type Stage, startStage } from "./support/stage";

export type { Step } from "./support/model";
export { expect };

interface Fixtures {
  stage: Stage;
  /** The test fails if the model refused a request. */
  model: Model;
  /** Not yet started, unless the test also asks for `app`. */
  server: Server;
  /** Starts the server and opens the page on it. */
  app: App;
  checkScreen: (name: string) => Promise<void>;
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async stage({}, use) {
    const stage = await startStage();
    await use(stage);
    await stage.close();
  },

  async model({ stage }, use) {
    const model = new Model(stage.control);
    await use(model);
    expect(await model.refusals()).toEqual([]);
  },

  async server({ stage }, use) {
    const server = new Server(stage);
    await use(server);
    await server.stop();
  },

  async app({ page, server, stage }, use) {
    await server.start();
    await page.goto(server.url);
    await use(new App(page, server, stage));
  },

  // An uncaught error, a crashed view or a breach of the content security policy fails the test, in any of its pages.
  async context({ context }, use) {
    const faults: string[] = [];
    context.on("weberror", (fault) => faults.push(String(fault.error().stack)));
    context.on("console", (message) => {
      if (/Content.Security.Policy|^A view crashed/.test(message.text())) faults.push(message.text());
    });
    await use(context);
    expect(faults).toEqual([]);
  },

  checkScreen: ({ page }, use) => use((name) => checkScreen(page, name)),
});
