import { once } from "node:events";
import { get } from "node:http";
import { expect, test } from "../fixtures";
import { load, now } from "./meter";
import { cpuTime, liveCpuTime, memory } from "./process";
import { wanted } from "./rows";
import { type Scene, sideBySide } from "./scene";

const labels = {
  http: { work: "Start to first HTTP 200", target: { times: 20 } },
  composer: { work: "Start to usable composer", target: { times: 6 } },
  memory: { work: "Server memory 12 s later, page open", unit: "MiB", target: { times: 12 } },
  anonymous: { work: "The same without the pages of mapped files", unit: "MiB" },
  idle: { work: "Server CPU in the last 5 s of those", target: { under: 5 } },
  scripts: { work: "First-load JavaScript on the wire", unit: "kB", target: { times: 10 } },
};

/** Times a second launch, so that setting up the data folder is not counted. */
async function launch(scene: Scene) {
  const { product } = scene;
  await scene.start();
  const link = await product.addProject();
  await scene.open(link);
  const page = await scene.blankPage();
  await product.stop();

  const start = now();
  await product.start();
  const [response] = await once(get(product.origin, { agent: false }), "response");
  const http = now() - start;
  const composer = (await load(page, product.address(link), { selector: product.composer })) - start;
  expect(response.resume().statusCode).toBe(200);

  await page.waitForTimeout(7000);
  const [live, all] = [liveCpuTime(product.pid), cpuTime(product.pid)];
  await page.waitForTimeout(5000);
  // A thread that ends takes its exact time with it.
  const idle = Math.max(liveCpuTime(product.pid) - live, cpuTime(product.pid) - all);
  const figures = { http, composer, idle, memory: memory(product.pid) };
  const anonymous = memory(product.pid, "RssAnon");
  const scripts = await page.evaluate(() => {
    const files = performance.getEntriesByType("resource") as PerformanceResourceTiming[];
    return files.reduce((sum, file) => sum + (file.name.endsWith(".js") ? file.encodedBodySize : 0), 0) / 1000;
  });
  await page.locator(product.composer).fill("It takes text.");
  return { ...figures, anonymous, scripts };
}

if (wanted("start")) test("start", ({ browser }) => sideBySide(browser, labels, launch));
