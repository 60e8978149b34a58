import { expect, type Step, test } from "./fixtures";
import { Dock } from "./support/dock";

const options = (...labels: string[]) => labels.map((label) => ({ label, description: `Works with ${label}` }));
const store: Step = { question: { header: "Store", text: "Which store?", options: ["SQLite", "Files"] } };

for (const backend of ["claude", "codex"]) {
  test(`${backend} asks, plans, revises and carries out`, async ({ app, page, stage, model, checkScreen }) => {
    const dock = new Dock(page);
    await app.openThread({ backend, mode: "plan" }, "Add a cache");
    const prompt = await model.script("Plan a cache.", [
      store,
      { question: { header: "Size", text: "How large?", options: ["Small", "Large"] } },
      { plan: "# Cache\n\n1. Rewrite `store.go` whole\n2. Migrate **all** data" },
      { plan: "# Cache\n\n1. Add one file" },
      { write: { path: "cache.txt", content: "cached\n" } },
      { say: "Cached." },
    ]);
    await app.send(prompt);

    await expect(dock.button("Answer")).toBeDisabled();
    await dock.question.getByRole("radio", { name: "SQLite" }).check();
    await dock.question.getByLabel("Your own answer").fill("Neither: paper");
    await expect(dock.question.getByRole("radio", { checked: true })).toHaveCount(0);
    await dock.button("Answer").click();
    await expect(dock.question).toContainText("How large?");
    await dock.button("Skip").click();

    await expect(dock.plan.getByRole("listitem")).toHaveText(["Rewrite store.go whole", "Migrate all data"]);
    await expect(dock.button("Accept plan")).toBeEnabled();
    await checkScreen(`plan-${backend}`);
    await dock.button("Revise…").click();
    await expect(dock.button("Send back")).toBeDisabled();
    await page.keyboard.type("Make it smaller.\n");
    await expect(dock.plan).toContainText("Add one file");
    await dock.pick("Carry it out in", "Accept edits");
    await dock.button("Accept plan").click();

    await dock.finished("Cached.");
    await expect(dock.picker("Mode")).toHaveText("Accept edits");
    expect(await stage.read("cache.txt")).toBe("cached\n");
    expect(await model.lastSeen(prompt)).toMatch(/Neither: paper.*skipped the question.*Make it smaller/s);

    await dock.pick("Mode", /^Plan/);
    await app.send(await model.script("Plan more.", [{ plan: "# Eviction" }, { say: "Another time." }]));
    await dock.button("Not now").click();
    await expect(dock.plan).toBeHidden();
    await expect(dock.button("Send")).toBeVisible();
    await expect(dock.picker("Mode")).toHaveText("Plan");
  });
}

test("several questions take several answers", async ({ app, page, model, checkScreen }) => {
  const dock = new Dock(page);
  await app.openThread({}, "Choices");
  const questions = [
    { header: "Store", question: "Which store?", options: options("SQLite", "Files"), multiSelect: false },
    { header: "Systems", question: "Which systems?", options: options("Linux", "macOS", "BSD"), multiSelect: true },
  ];
  const prompt = await model.script("Ask me.", [
    { tool: { name: "AskUserQuestion", input: { questions } } },
    { say: "Thanks." },
  ]);
  await app.send(prompt);
  await dock.question.getByRole("radio", { name: "Files" }).check();
  await expect(dock.question).toContainText("1 of 2 answered");
  for (const name of ["Linux", "BSD"]) await dock.question.getByRole("checkbox", { name }).check();
  await dock.question.getByLabel("Your own answer").last().fill("Plan 9");
  await expect(dock.button("Answer")).toBeEnabled();
  await checkScreen("questions");
  await page.keyboard.press("Enter");
  await dock.finished("Thanks.");
  expect(await model.lastSeen(prompt)).toMatch(/Which store\?"="Files".*Linux, BSD, Plan 9/);
});

test("a secret answer reaches the agent and is not shown", async ({ app, page, model, checkScreen }) => {
  const dock = new Dock(page);
  await app.openThread({ backend: "codex", mode: "plan" }, "Secret");
  const questions = [
    { id: "word", header: "Vault", question: "The passphrase?", isSecret: true, options: options("None", "Later") },
  ];
  const prompt = await model.script("Ask me.", [
    { tool: { name: "request_user_input", input: { questions } } },
    { say: "Thanks." },
  ]);
  await app.send(prompt);
  const own = dock.question.getByLabel("Your own answer");
  await expect(own).toHaveAttribute("type", "password");
  await own.fill("open sesame");
  await expect(dock.button("Answer")).toBeEnabled();
  await checkScreen("question-secret");
  await own.press("Enter");
  await dock.finished("Thanks.");
  expect(await model.lastSeen(prompt)).toContain("open sesame");
  await expect(app.main).not.toContainText("open sesame");
});
