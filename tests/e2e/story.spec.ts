import { expect, test } from "./fixtures";
import { App } from "./support/app";

const cast = [
  { agent: "Claude Code", title: "Number the notes", word: "heron", line: "two", becomes: "2" },
  { agent: "Codex", title: "Start a changelog", word: "osprey", line: "three", becomes: "3" },
];

test("a Claude Code thread and a Codex thread run at once, and carry on after a restart", async ({
  app,
  page,
  context,
  stage,
  server,
  model,
  checkScreen,
}) => {
  const threads = cast.map((part) => ({ ...part, streaming: model.gate() }));
  const approval = page.getByRole("region", { name: "Approval" });

  await test.step("the user opens a project through the picker", async () => {
    await page.getByRole("button", { name: "Add a project…" }).click();
    await page.getByRole("option", { name: "project" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Add project" }).click();
    await expect(app.composer).toBeFocused();
  });

  await test.step("both threads start, and each shows its reply as far as it has come", async () => {
    for (const { agent, title, word, line, becomes, streaming } of threads) {
      const prompt = await model.script(
        `${title}. The code word is ${word}.`,
        [
          { say: `${agent} is looking ${streaming.here}and has a plan.`, shell: `echo ${word} > ${word}.txt` },
          { read: "notes.txt" },
          { edit: { path: "notes.txt", old: line, new: becomes } },
          { say: `${agent} is **done**.` },
        ],
        title,
      );
      await app.sidebar.getByRole("button", { name: "New thread", exact: true }).click();
      await page.getByRole("button", { name: "Agent:" }).click();
      await page.getByRole("menuitemradio", { name: agent }).click();
      await app.send(prompt);
      await expect(app.main.getByText(`${agent} is looking`)).toBeVisible();
      await expect(app.main).not.toContainText("has a plan");
    }
    for (const { title, agent } of threads) await expect(app.row(title, "Working")).toContainText(agent);
    await checkScreen("story-streaming");
  });

  await test.step("both ask, and nothing runs before the user allows it", async () => {
    await threads[0]?.streaming.release();
    await expect(app.sidebar.getByRole("heading")).toHaveText(["Needs you · 1", "Working · 1", "project"]);
    await threads[1]?.streaming.release();
    for (const { title } of threads) await expect(app.row(title, "Needs you")).toContainText("Approval");
    await expect(approval).toBeVisible();
    await checkScreen("story-asking");

    for (const { agent, title, word, becomes } of threads) {
      await app.row(title).click();
      await expect(app.main.getByText(`${agent} is looking and has a plan.`)).toBeVisible();
      await expect(approval).toContainText(`echo ${word} > ${word}.txt`);
      await expect(stage.read(`${word}.txt`)).rejects.toThrow("ENOENT");
      await approval.getByRole("button", { name: "Allow", exact: true }).click();
      await expect(approval).toContainText(`${agent} wants to change a file`);
      expect(await stage.read(`${word}.txt`)).toBe(`${word}\n`);
      expect(await stage.read("notes.txt")).not.toContain(becomes);
      await approval.getByRole("button", { name: "Allow", exact: true }).click();
      await expect(app.main.getByText(`${agent} is done.`)).toBeVisible();
      await expect(app.row(title, "Project project")).toBeVisible();
    }
    expect(await stage.read("notes.txt")).toBe("one\n2\n3\n");
  });

  await test.step("after a quit both are there, and each model is told its own conversation", async () => {
    await page.close();
    await server.restart();
    const window = await context.newPage();
    await window.goto(server.url);
    const reopened = new App(window, server, stage);
    await expect(reopened.main.getByText("Codex is done.")).toBeVisible();

    for (const { agent, title, word } of threads) {
      await reopened.row(title).click();
      await expect(reopened.main.getByText(`${agent} is done.`)).toBeVisible();
      const prompt = await model.script(`${agent}, what was the code word?`, [{ say: `${agent} remembers.` }]);
      await reopened.send(prompt);
      await expect(reopened.main.getByText(`${agent} remembers.`)).toBeVisible();
      const seen = await model.lastSeen(prompt);
      expect(seen.match(/The code word is \w+/g)).toEqual([`The code word is ${word}`]);
      expect(seen).toContain(`${agent} is **done**.`);
    }
  });
});
