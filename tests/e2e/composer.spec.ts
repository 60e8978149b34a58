import { expect, test } from "./fixtures";
import { Dock } from "./support/dock";

const agents = [
  // Claude Code tells its limits only to a subscriber, and the stage has an API key.
  {
    label: "Claude Code",
    other: /^Sonnet/,
    otherId: /sonnet/,
    glance: /^Usage: API key \$0\.\d\d \d+% context$/,
    details: /Output 40Cost \$0\.\d\dPaid by API key/,
  },
  {
    label: "Codex",
    other: /^GPT-5\.5/,
    otherId: /^gpt-5\.5/,
    glance: /^Usage: Scripted model \$0\.\d\d est\. 92% of limit \(5 hours\) \d+% context$/,
    details: /Output 40Estimated cost \$0\.\d\d.*5 hours 92% used · resets in 2h.*Paid by Scripted model/,
  },
];

for (const { label, other, otherId, glance, details } of agents) {
  test(`a thread of ${label} is begun and set up from the composer`, async ({
    app,
    page,
    stage,
    model,
    checkScreen,
  }) => {
    const dock = new Dock(page);
    const turnOf = async (prompt: string) => (await model.requests(prompt)).find(({ purpose }) => purpose === "turn");
    const project = await app.openProject();
    const spent = {
      usage: { input: 30_000, output: 20 },
      limit: { usedPercent: 92, resetsAt: Math.round(Date.now() / 1000) + 9000 },
    };

    await test.step("the first message creates the thread, with its settings and files", async () => {
      await dock.pick("Agent", label);
      await dock.pick("Effort", "Low");
      await dock.pick("Mode", "Full access");
      await page.locator("input[type=file]").setInputFiles([
        { name: "screen.png", mimeType: "image/png", buffer: await page.screenshot() },
        { name: "trace.log", mimeType: "text/plain", buffer: Buffer.from("line one\n") },
      ]);
      await app.send(await model.script("Look at these.", [{ say: "Seen.", ...spent }]));
      await dock.finished("Seen.");
      await expect(dock.field).toBeFocused();
      const request = await turnOf("Look at these.");
      expect(request?.effort).toBe("low");
      expect(request?.entries.filter(({ role }) => role === "image")).toHaveLength(1);
      expect(await model.lastSeen("Look at these.")).toMatch(/Attached file: \S+trace\.log/);
      await expect(dock.picker("Agent")).toContainText(label);
    });

    await test.step("the agent hears of the user's own command, under a new model and effort", async () => {
      await stage.write("word.txt", "periwinkle\n");
      await app.send("!cat word.txt");
      await expect(app.main.getByText("periwinkle")).toBeVisible();
      await dock.pick("Model", other);
      await dock.pick("Effort", /^High/);
      await app.send(await model.script("And now?", [{ say: "Heard.", ...spent }]));
      await dock.finished("Heard.");
      expect(await turnOf("And now?")).toMatchObject({ model: expect.stringMatching(otherId), effort: "high" });
      expect(await model.lastSeen("And now?")).toContain("periwinkle");
    });

    await test.step("the meter tells what is spent and who pays", async () => {
      const meter = dock.button(/^Usage: /);
      await expect(meter).toHaveAccessibleName(glance);
      await meter.click();
      const usage = page.getByRole("dialog", { name: "Usage" });
      await expect(usage).toContainText(/Context 30k of \S+ tokens/);
      await expect(usage).toContainText(details);
      await checkScreen(`usage-${label}`);
      await page.keyboard.press("Escape");
    });

    await test.step("Up and Down walk through the earlier prompts", async () => {
      const walk = { "And now?": "Up", "!cat word.txt": "Up", "Look at these.": "Up" };
      const back = { "!cat word.txt": "Down", "And now?": "Down", "": "Down" };
      for (const [prompt, key] of [...Object.entries(walk), ...Object.entries(back)]) {
        await dock.field.press(`Arrow${key}`);
        await expect(dock.field).toHaveValue(prompt);
      }
    });

    await test.step("a command is picked from the list and run", async () => {
      await dock.field.fill("/clea");
      await expect(page.getByRole("option", { selected: true })).toContainText("/clear");
      await dock.field.press("Enter");
      await expect(dock.field).toHaveValue("/clear ");
      await dock.field.press("Enter");
      await expect(dock.field).toHaveValue("");
      await app.send(await model.script("From the top.", [{ say: "Afresh." }]));
      await dock.finished("Afresh.");
      expect(await model.lastSeen("From the top.")).not.toContain("periwinkle");
    });

    await test.step("the next thread keeps the agent, model and effort, but not full access", async () => {
      await page.goto(`${page.url().split("#")[0]}#project=${project.id}`);
      await page.reload();
      await expect(dock.picker("Agent")).toHaveText(label);
      await expect(dock.picker("Model")).toHaveText(other);
      await expect(dock.picker("Effort")).toHaveText("High");
      await expect(dock.picker("Mode")).toHaveText("Ask first");
    });
  });
}
