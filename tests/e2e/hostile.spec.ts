import { expect, test } from "./fixtures";
import { builtInModels } from "./support/model";

declare global {
  var taken: string[];
}

/** Notes every element that the bait became, and every script link, however briefly it was in the page. */
function watchForBait() {
  globalThis.taken = [];
  new MutationObserver(() => {
    for (const element of document.querySelectorAll("[bait], [src*=bait], [href^='javascript:' i], [href^='data:' i]"))
      taken.push(element.outerHTML);
  }).observe(document, { childList: true, subtree: true, attributes: true });
}

test("what a model or a tool wrote is text on every screen", async ({ app, page, context, server, model }) => {
  const tag = "<img bait src=bait>";
  const markup = `${tag} ![a](/bait.png) [b](javascript:taken.push(1)) [c](data:text/html,x) <a bait href=javascript:1>d</a>`;
  const text = `${markup} \x1b[31mred\x1b]8;;javascript:1\x1b\\link\x1b]8;;\x1b\\ \x1b]0;title\x07`;
  const file = `${tag}.html`;
  const fetched: string[] = [];
  page.on("request", (request) => request.url().includes("/bait") && fetched.push(request.url()));
  await context.addInitScript(watchForBait);
  await app.openProject();
  await page.reload();
  await expect(app.composer).toBeVisible();

  const { id } = await app.addThread({ backend: "native", model: builtInModels.messages });
  const steps = [
    { say: text, write: { path: file, content: `${text}\n` } },
    { checklist: [{ text, status: "active" as const }] },
    { shell: `cat '${file}'; false` },
    { question: { header: tag, text, options: [tag, markup] } },
    { fail: { status: 400, message: text } },
  ];
  const done = model.gate();
  const prompt = await model.script("Go on.", [{ gate: done.name, read: "notes.txt" }, ...steps], `\x1b[31m${text}`);
  await server.call("thread.send", { thread: id, text: prompt });

  await test.step("the title, in the sidebar, an alert and the tab", async () => {
    await expect(app.row(tag)).toBeVisible();
    await done.release();
    await expect(page.getByRole("region", { name: "Notifications" })).toContainText(tag);
    await app.row(tag).click();
    await expect(app.main.getByRole("heading", { level: 1 })).toContainText(tag);
    expect(await page.title()).toContain(tag);
    expect(await page.title()).not.toContain("\x1b");
  });

  await test.step("an approval with its diff, and a question, in the inbox and the thread", async () => {
    await app.sidebar.getByRole("link", { name: /^Inbox/ }).click();
    await expect(page.getByRole("list", { name: "Open requests" })).toContainText(markup);
    const allow = page.getByRole("button", { name: "Allow", exact: true });
    await allow.click();
    await expect(app.main.getByRole("button", { name: "Answer", exact: true })).toBeVisible();
    await app.row(tag).click();
    await app.main.getByRole("radio").first().check();
    await app.main.getByRole("button", { name: "Answer", exact: true }).click();
  });

  await test.step("the timeline, with a tool's output and the provider's error", async () => {
    await expect(app.main.getByRole("button", { name: "Retry", exact: true })).toBeVisible();
    await expect(page.getByRole("region", { name: "Timeline" })).toContainText(markup);
  });

  await test.step("the diff, the history and a search", async () => {
    await page.goto(`${server.origin}/#thread=${id}&tab=changes`);
    await expect(page.getByRole("region", { name: "Changes" })).toContainText(markup);
    await page.goto(`${server.origin}/#view=history`);
    await app.main.getByRole("button", { name: /Run cat/ }).click();
    await expect(app.main).toContainText(markup);
    await page.keyboard.press("ControlOrMeta+k");
    await page.keyboard.type("bait");
    await expect(page.getByRole("dialog").getByRole("option").filter({ hasText: "javascript:" }).first()).toBeVisible();
  });

  expect(await page.evaluate(() => taken)).toEqual([]);
  expect(fetched).toEqual([]);
});
