import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, test } from "./fixtures";
import { Dock } from "./support/dock";
import { Timeline } from "./support/timeline";

test("the sandbox blocks a write and a connection, and a rerun outside is remembered", async ({
  app,
  page,
  stage,
  model,
  checkScreen,
}) => {
  let requests = 0;
  const listener = createServer((_, response) => response.end(`Visitor ${++requests}`)).listen(0, "127.0.0.1");
  await once(listener.unref(), "listening");
  const { port } = listener.address() as AddressInfo;
  await stage.write(
    "visit.mjs",
    `fetch("http://127.0.0.1:${port}").then((r) => r.text()).then(console.log, (e) => { console.log(e.cause.message); process.exit(1); });`,
  );
  const [dock, timeline] = [new Dock(page), new Timeline(page)];
  const { approval } = dock;
  const { project } = await app.openThread({ backend: "native", model: "anthropic/claude-sonnet-4-6" }, "Reaching out");
  const visit = { shell: "node visit.mjs" };
  await app.send(await model.script("Reach out.", [{ shell: "touch ~/outside" }, visit, visit, { say: "Reached." }]));

  await expect(approval).toContainText("Sandboxed: no network");
  await checkScreen("sandbox-inside");
  await dock.button("Allow").click();
  await expect(approval).toContainText(/rerun a command outside the sandbox.*Read-only file system.*Not sandboxed/s);
  await dock.button("Deny, and say why…").click();
  await dock.button("Deny").click();

  await expect(approval).toContainText(/visit\.mjs.*Sandboxed: no network/s);
  await dock.button("Allow").click();
  await expect(approval).toContainText(/ECONNREFUSED.*remembers node visit\.mjs outside the sandbox\./s);
  expect([existsSync(join(stage.home, "outside")), requests]).toEqual([false, 0]);
  await checkScreen("sandbox-rerun");
  await dock.button("Always in this project").click();
  await dock.finished("Reached.");
  expect(requests).toBe(2);

  await timeline.folds.click();
  await expect(timeline.call(/visit\.mjs.*outside sandbox/)).toHaveCount(2);
  await expect(await timeline.open(/visit\.mjs.*exit 1/)).toContainText("· Sandboxed ·");
  await checkScreen("sandbox-calls");
  await page.evaluate((project) => (location.hash = `settings=${project}`), project);
  await expect(page.getByRole("button", { name: "Forget node visit.mjs outside the sandbox" })).toBeVisible();
});
