import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Item, ToolCall } from "../../frontend/src/api/types.gen";
import { expect, test } from "./fixtures";
import { builtInModels } from "./support/model";
import { reinsBinary } from "./support/program";
import { Timeline } from "./support/timeline";

const count = <T>(length: number, make: (n: number) => T) => Array.from({ length }, (_, n) => make(n + 1));

/** An export of 300 turns. The fifth has 400 steps, among them a subagent with 300 of its own. */
function history(folder: string) {
  const at = Date.now() - 86_400_000;
  const settings = { backend: "native", model: builtInModels.messages };
  const items: Item[] = [];
  const add = (item: Omit<Item, "seq" | "at">) => items.push({ ...item, seq: items.length + 1, at });
  const run = (turn: number, call: Partial<ToolCall>, parent?: number) =>
    add({
      turn,
      parent,
      kind: "tool",
      folds: true,
      call: { kind: "shell", name: "bash", title: "", outcome: "ok", ...call },
    });
  const turns = count(300, (turn) => {
    add({ turn, kind: "user", text: `Request ${turn}.` });
    for (let step = 1; turn === 5 && step <= 400; step++) {
      const parent = run(turn, step === 200 ? { kind: "agent", title: "Explore" } : { title: `make step${step}` });
      for (let n = 1; step === 200 && n <= 300; n++) {
        const output =
          n === 150
            ? count(5000, (line) => (line === 2500 ? "no \x1b[31mCafé\x1b[0m.go here\n" : `line ${line}\n`))
            : [];
        run(turn, { title: `cat part${n}`, output: output.join("") }, parent);
      }
    }
    const text =
      turn === 150
        ? count(300, (n) => (n === 200 ? "Read **cafe**.go first.\n\n" : `${"Some words. ".repeat(8)}\n\n`))
        : [];
    add({ turn, kind: "assistant", text: `${text.join("")}Answer ${turn}.` });
    return {
      number: turn,
      settings,
      status: "completed",
      startedAt: at,
      endedAt: at,
      usage: {},
      folded: turn === 5 ? 400 : 0,
    };
  });
  const thread = {
    id: "0123456789abcdef",
    title: "Old work",
    folder,
    settings,
    archived: true,
    createdAt: at,
    updatedAt: at,
  };
  const counts = { turns: turns.length, items: items.length, attachments: 0 };
  return { format: "reins-thread", version: 1, thread, counts, turns, items, attachments: [] };
}

test("a search lands on its item, wherever that is", async ({ app, page, server, stage, model, checkScreen }) => {
  const timeline = new Timeline(page);
  const found = timeline.box.locator("[data-found]");
  const status = page.getByRole("search").getByRole("status");
  /** The highlighted texts that the reader can see. */
  const lit = () =>
    page.evaluate(() =>
      ([...(CSS.highlights.get("found") ?? [])] as Range[])
        .filter((range) => {
          const { x, y, height } = range.getBoundingClientRect();
          return document.elementFromPoint(x + 1, y + height / 2)?.contains(range.startContainer);
        })
        .map(String),
    );
  await stage.write("../old.json", JSON.stringify(history(stage.project)));
  execFileSync(reinsBinary, ["import", join(stage.home, "old.json")], { env: stage.env, stdio: "pipe" });

  await test.step("the palette opens an archived thread deep in a subagent's output", async () => {
    await expect(app.composer).toBeVisible();
    await page.keyboard.press("Control+k");
    await page.keyboard.type("cafe");
    await expect(page.getByRole("option").locator("mark")).toHaveText(["cafe", "Café"]);
    await checkScreen("search-palette");
    await page.keyboard.type(".go");
    await page.keyboard.press("Enter");
    await expect(found).toContainText("cat part150");
    await expect.poll(lit).toEqual(["Café.go"]);
    await checkScreen("search-landed");
  });

  await test.step("the reader goes on both ways, and keeps their place through a restart", async () => {
    const later = timeline.box.getByRole("button", { name: "Show later steps" }).first();
    await timeline.wheelTo(later, 500);
    await later.click();
    await expect(timeline.call("cat part250")).toBeInViewport();
    await server.restart();
    await server.call("thread.update", { thread: "0123456789abcdef", title: "Older work", archived: false });
    await expect(app.main.getByRole("heading", { name: "Older work" })).toBeVisible();
    await expect(timeline.call("cat part250")).toBeInViewport();
    await page.goto(`${server.origin}/#thread=0123456789abcdef&item=${700 + 2 * 130}`);
    await expect(found).toHaveText("Answer 130.");
    await expect(found).toBeInViewport();
    await timeline.wheelTo(timeline.text("Answer 79."), -500);
    await timeline.jump.click();
    await expect(timeline.text("Answer 300.")).toBeInViewport();
    await expect(timeline.jump).toBeHidden();
  });

  await test.step("the bar steps through a thread, and its Escape leaves the turn running", async () => {
    const gate = model.gate();
    await app.send(await model.script("Go on.", [{ say: `Going ${gate.here}on now.` }]));
    await gate.reached();
    await page.keyboard.press("Control+f");
    await page.keyboard.type("CAFÉ");
    await expect(status).toHaveText("1 of 2");
    await expect(found).toContainText("Read cafe.go first.");
    await expect.poll(lit).toEqual(["cafe"]);
    await checkScreen("search-bar");
    await page.keyboard.press("Enter");
    await expect(status).toHaveText("2 of 2");
    await expect.poll(lit).toEqual(["Café"]);
    await page.keyboard.type('"*');
    await expect(status).toHaveText("No matches");
    await page.keyboard.press("Escape");
    await expect(status).toBeHidden();
    await gate.release();
    await timeline.jump.click();
    await expect(timeline.text("Going on now.")).toBeInViewport();
  });
});
