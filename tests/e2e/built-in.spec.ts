import { join } from "node:path";
import { expect, type Step, test } from "./fixtures";
import { Dock } from "./support/dock";
import { builtInModels } from "./support/model";
import { Timeline } from "./support/timeline";

const { text: _, ...everyAPI } = builtInModels;
const think = "One step at a time.";

const sample = {
  "cart.mjs": "export function total(cents, percentOff) {\n  return cents - (cents * percentOff) / 100;\n}\n",
  "cart.test.mjs": `import assert from "node:assert";
import test from "node:test";
import { total } from "./cart.mjs";
test("a total is whole cents", () => assert.strictEqual(total(999, 15), 849));
`,
};

for (const [api, id] of Object.entries(builtInModels)) {
  test(`the built-in agent repairs a failing test, on ${api}`, async ({ app, page, stage, model, checkScreen }) => {
    for (const [path, content] of Object.entries(sample)) await stage.write(path, content);
    const check = "node --test-reporter=tap cart.test.mjs";
    const rounded = "  return Math.round(cents - (cents * percentOff) / 100);";
    const prompt = await model.script("Repair the failing test.", [
      { think, shell: check },
      { think, say: "It gives {{quote:actual: (\\S+)}}.", calls: Object.keys(sample).map((read) => ({ read })) },
      { think, edit: { path: "cart.mjs", old: "  return cents - (cents * percentOff) / 100;", new: rounded } },
      { think, shell: check },
      { say: "Repaired: {{quote:pass \\d+}}, {{quote:fail \\d+}}." },
    ]);
    const [dock, timeline] = [new Dock(page), new Timeline(page)];
    await app.openThread({ backend: "native", model: id, mode: "ask" }, "Repair");
    await app.send(prompt);
    await expect(dock.approval).toContainText(check);
    await dock.button("Allow").click();
    await expect(dock.approval).toContainText("Math.round");
    await expect(timeline.text("It gives 849.15.")).toBeVisible();
    await expect(timeline.call(check)).toContainText("exit 1");
    if (api === "messages") await checkScreen("built-in-repair");
    await dock.button("Allow").click();
    await expect(dock.approval).toContainText(check);
    await dock.button("Allow").click();
    await dock.finished("Repaired: pass 1, fail 0.");
    expect(await stage.read("cart.mjs")).toContain(rounded);
    await timeline.folds.click();
    await timeline.call(check).last().getByRole("button", { expanded: false }).click();
    await expect(timeline.call(check).last()).toContainText("Sandboxed");
    await expect(timeline.box).not.toContainText("tool_call");
  });
}

for (const [api, id] of Object.entries(everyAPI)) {
  test(`a 300-step task quotes an early error after its compactions, on ${api}`, async ({
    app,
    page,
    stage,
    server,
    model,
    checkScreen,
  }) => {
    // The command does not hold the error, so nothing but its output can be the source of the quote.
    const error = `E4711 ledger ${crypto.randomUUID()} is out of balance by "3.07 €"`;
    await stage.write("audit.txt", `${error}\n`);
    const steps: Step[] = [{ shell: "cat audit.txt >&2; exit 1" }];
    for (let n = 1; steps.length < 297; n++) {
      const lines = Array.from({ length: 12 }, (_, line) => `entry ${n * 7919 + line} of page ${n} is in order\n`);
      await stage.write(`pages/${n}.txt`, lines.join(""));
      // Later failures displace the first from what a compaction keeps.
      steps.push(n % 10 ? { think, read: `pages/${n}.txt` } : { shell: `echo page ${n} is torn >&2; exit 2` });
    }
    steps.push(
      { tool: { name: "recall", input: { query: "E4711" } } },
      { tool: { name: "recall", raw: '{"item": {{quote:(?m)^(\\d+) \\(}} }' } },
      { say: "The first error was: {{quote:E4711.*}}" },
    );
    const window = 24_000;
    const config = join(stage.reinsHome, "config.json");
    await stage.write(config, (await stage.read(config)).replaceAll(/"window": \d+/g, `"window": ${window}`));
    await server.restart();

    const prompt = await model.scriptWithin(window, "Audit the ledger.", steps);
    await app.openThread({ backend: "native", model: id, mode: "full" }, "Audit");
    await app.send(prompt);
    const timeline = new Timeline(page);
    await expect(timeline.text("The first error was:")).toHaveText(`The first error was: ${error}`, {
      timeout: 120_000,
    });

    const [beforeRecall] = await model.requests(prompt, 3);
    expect(beforeRecall?.reply).toBe(297);
    expect(JSON.stringify(beforeRecall)).not.toContain("E4711");
    const { turn, summary, declined } = await model.tally();
    expect({ turn, declined }).toEqual({ turn: 300, declined: undefined });
    expect(summary).toBeGreaterThanOrEqual(2);
    await expect(timeline.folds).toBeVisible();
    if (api === "messages") await checkScreen("built-in-long-task");
  });
}

test("a built-in thread goes on after the server is killed in a command", async ({
  app,
  page,
  stage,
  server,
  model,
}) => {
  const timeline = new Timeline(page);
  const command = "echo once | tee -a ran | tr a-z A-Z; sleep 600";
  await app.openThread({ backend: "native", mode: "full" }, "Killed");
  await app.send(
    await model.script("Run it.", [{ think, shell: command }, { read: "ran" }, { say: "It ran {{quote:once}}." }]),
  );
  await expect(timeline.call(command)).toContainText("ONCE");
  await server.kill();
  await server.start();
  await expect(app.row("Killed")).toContainText("Interrupted");
  await app.send("Go on.");
  await new Dock(page).finished("It ran once.");
  expect(await stage.read("ran")).toBe("once\n");
});
