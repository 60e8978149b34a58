import { expect, test } from "./fixtures";
import { addHeavyThread } from "./support/heavy";
import { builtInModels } from "./support/model";
import { Timeline } from "./support/timeline";

const count = <T>(length: number, make: (n: number) => T) => Array.from({ length }, (_, n) => make(n + 1));
const settings = { backend: "native", model: builtInModels.messages };

test("a reader keeps their place among 10,000 calls and 100 images while five threads stream", async ({
  app,
  page,
  server,
  stage,
  model,
}) => {
  const timeline = new Timeline(page);
  await addHeavyThread(page, server, stage.project);
  const others = await Promise.all(count(4, (n) => app.addThread(settings, `Other ${n}`)));

  const [begun, ending] = [model.gate(), model.gate()];
  const say = `Begun.\n\n${begun.here}${count(60, (n) => `Paragraph ${n}.\n\n`).join("")}${ending.here}The end.`;
  const text = await model.script("Write at length.", [{ say, paceMs: 10 }]);
  for (const { id } of [{ id: "heavy" }, ...others]) await server.call("thread.send", { thread: id, text });
  await app.row("Heavy").click();
  await expect(timeline.text("Begun.")).toBeInViewport();
  await expect.poll(async () => (await model.requests(text)).length).toBe(5);

  await timeline.wheelTo(timeline.text("Request 100."), -600);
  await expect(timeline.box.getByRole("img", { name: "100.png" })).toBeVisible();
  const strayed = await timeline.watchPlace(timeline.text("Request 100."));
  await begun.release();
  await app.composer.pressSequentially("Typed meanwhile");
  await ending.release();
  await expect(app.sidebar.getByRole("region", { name: "Working" })).toHaveCount(0);
  expect(await strayed()).toBeLessThan(2);
  await expect(app.composer).toHaveValue("Typed meanwhile");
  expect(await timeline.box.locator(".call").count()).toBeLessThan(100);

  await timeline.jump.click();
  await expect(timeline.text("The end.")).toBeInViewport();
});
