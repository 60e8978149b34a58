import { expect, test } from "./fixtures";
import { Timeline } from "./support/timeline";

const count = <T>(length: number, make: (n: number) => T) => Array.from({ length }, (_, n) => make(n + 1));
const paragraphs = (name: string) => count(60, (n) => `${name} paragraph ${n}.\n\n`).join("");

test("the end is followed, and a reader who has left it keeps their place", async ({ app, page, model }) => {
  const timeline = new Timeline(page);
  const [first, second] = [model.gate(), model.gate()];
  await app.openThread({ mode: "full" });
  const prompt = await model.script("Write at length.", [
    { say: paragraphs("Early"), shell: "true" },
    { say: `${paragraphs("Middle")}${first.here}${paragraphs("Late")}${second.here}The end.`, chunk: 40, paceMs: 5 },
  ]);
  await app.send(prompt);
  await expect(timeline.text("Middle paragraph 60.")).toBeInViewport();
  await expect(timeline.jump).toBeHidden();

  await timeline.wheelTo(timeline.text("Early paragraph 30."), -400);
  const strayed = await timeline.watchPlace(timeline.text("Early paragraph 30."));
  await first.release();
  await second.release();
  // The turn has ended, and would fold away what is being read.
  await expect(app.row("Scripted title", "Working")).toHaveCount(0);
  expect(await strayed()).toBeLessThan(2);

  await timeline.jump.click();
  await expect(timeline.text("The end.")).toBeInViewport();
  await expect(timeline.jump).toBeHidden();

  await timeline.wheelTo(timeline.folds, -2000);
  await expect(timeline.folds).toHaveAttribute("aria-expanded", "true");
  const foldStrayed = await timeline.watchPlace(timeline.folds);
  await timeline.folds.click();
  await expect(timeline.text("Middle paragraph 1.")).toBeInViewport();
  expect(await foldStrayed()).toBeLessThan(2);

  await app.send(await model.script("And briefly?", [{ say: "No." }]));
  await expect(timeline.text(/^No\.$/)).toBeInViewport();
});

test("a very long reply is rendered only near the viewport", async ({ app, page, model }) => {
  const timeline = new Timeline(page);
  const say = count(300, (n) => `## Section ${n}.\n\n${"Some words to fill the page. ".repeat(35)}\n\n`).join("");
  await app.openThread({}, "Long");
  await app.send(await model.script("Write a book.", [{ say, chunk: 10_000 }]));
  await expect(app.row("Long", "Project project")).toContainText("now");
  await expect(timeline.text("Section 300.")).toBeInViewport();

  await app.sidebar.getByRole("link", { name: "Archive" }).click();
  const seen = await page.evaluateHandle(() => {
    const sections = new Set<Element>();
    new MutationObserver(() => {
      for (const heading of document.querySelectorAll(".markdown h2")) sections.add(heading);
    }).observe(document, { childList: true, subtree: true });
    return sections;
  });
  await app.row("Long").click();
  await expect(timeline.text("Section 300.")).toBeInViewport();
  await timeline.settled();
  expect(await seen.evaluate((sections) => sections.size)).toBeLessThan(40);

  await timeline.wheelTo(timeline.text("Section 280."), -400);
  await timeline.wheelTo(timeline.text("Write a book."), -20_000);
  await expect(timeline.text("Section 1.")).toBeInViewport();
});

test("older items load without moving the page, and a huge output can be read", async ({ app, page, server }) => {
  const timeline = new Timeline(page);
  const { id: thread } = await app.addThread();
  for (const command of [...count(130, (n) => `echo number ${n}.`), "seq 200000"]) {
    await server.call("thread.shell", { thread, command });
  }
  await expect.poll(async () => (await server.call("threads.list", {})).threads?.[0]?.tasks).toBeUndefined();

  let releaseOlder = () => {};
  const older = new Promise<void>((resolve) => (releaseOlder = resolve));
  await page.routeWebSocket(/socket/, (socket) => {
    const upstream = socket.connectToServer();
    socket.onMessage(async (message) => {
      if (message.includes('"thread.items"')) await older;
      upstream.send(message);
    });
  });
  await page.goto(`${server.origin}/#thread=${thread}`);
  await page.reload();

  const huge = timeline.call("seq 200000");
  await expect(huge).toContainText("199999\n200000");
  await huge.getByRole("button", { name: "Show all" }).click();
  const whole = huge.getByRole("region", { name: "Whole output" });
  await expect(whole).toContainText("199999\n200000");
  await whole.press("Home");
  await expect(whole).toHaveText(/^1\n2\n3\n/);
  expect((await whole.innerText()).length).toBeLessThan(20_000);

  await timeline.wheelTo(timeline.text("Loading…"), -3000);
  const strayed = await timeline.watchPlace(timeline.call("echo number 33."));
  const height = () => timeline.box.evaluate((box) => box.scrollHeight);
  const before = await height();
  releaseOlder();
  await expect.poll(height).toBeGreaterThan(before + 1000);
  expect(await strayed()).toBeLessThan(2);
  await timeline.wheelTo(timeline.call("echo number 1."), -3000);
  expect(await timeline.box.locator(".call").count()).toBeLessThan(30);

  // A new connection brings only the latest items, so the older ones have to come again.
  const strayedOffline = await timeline.watchPlace(timeline.call("echo number 1."));
  await server.restart();
  await server.call("thread.update", { thread, title: "Back again" });
  await expect(app.main.getByRole("heading", { level: 1 })).toHaveText("Back again");
  expect(await strayedOffline()).toBeLessThan(2);
  await timeline.jump.click();
  await expect(huge).toBeInViewport();
});
