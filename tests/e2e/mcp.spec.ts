import { join, resolve } from "node:path";
import { expect, test } from "./fixtures";
import { builtInModels } from "./support/model";

const everything = resolve(
  import.meta.dirname,
  "../harnesses/node_modules/@modelcontextprotocol/server-everything/dist/index.js",
);

test("an MCP server is pasted, mended, used, disabled and removed", async ({
  app,
  page,
  stage,
  model,
  checkScreen,
}) => {
  const secret = "plum-orchard-at-nine";
  const dialog = page.getByRole("dialog");
  const row = (name: string) => page.getByRole("listitem", { name, exact: true });
  async function choose(action: string) {
    await page.getByRole("button", { name: "Set up weather" }).click();
    await page.getByRole("menuitem", { name: action }).click();
  }
  const received: string[] = [];
  page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => received.push(String(payload))));
  await stage.write(
    ".mcp.json",
    JSON.stringify({ mcpServers: { tracker: { command: "node", args: ["tracker.js"] } } }),
  );
  await page.reload();
  await app.openProject();
  await app.sidebar.getByRole("link", { name: "Settings", exact: true }).click();
  await page.getByRole("link", { name: "MCP servers" }).click();

  await test.step("a snippet is checked, and a failure shows its cause", async () => {
    await expect(app.main).toContainText("None yet");
    await page.getByRole("button", { name: "Paste JSON" }).click();
    await dialog.getByRole("textbox").fill('{\n"mcpServers": {,}}');
    await dialog.getByRole("button", { name: "Add" }).click();
    await expect(dialog.getByRole("alert")).toContainText("line 2");
    const weather = { command: "node", args: ["missing.js"], env: { API_TOKEN: secret } };
    await dialog.getByRole("textbox").fill(JSON.stringify({ mcpServers: { weather } }));
    await dialog.getByRole("button", { name: "Add" }).click();
    await expect(row("weather").getByRole("alert")).toContainText("Cannot find module");
    await expect(row("tracker")).toContainText("Not trusted");
    await page.setViewportSize({ width: 420, height: 800 });
    await checkScreen("mcp-failed-narrow");
    await page.setViewportSize({ width: 1280, height: 800 });
  });

  await test.step("an edit keeps the saved value, which the page never gets", async () => {
    await choose("Edit");
    await expect(dialog.getByLabel("Value of API_TOKEN")).toBeEmpty();
    await dialog.getByLabel("Arguments").fill(everything);
    await checkScreen("mcp-edit");
    await dialog.getByRole("button", { name: "Save" }).click();
    await row("weather")
      .getByText(/^\d+ tools$/)
      .click();
    await expect(row("weather").getByRole("list", { name: "Tools" })).toContainText("get-sum");
    expect(await stage.read(join(stage.reinsHome, "config.json"))).toContain(secret);
    expect(received.join()).toContain("API_TOKEN");
    expect(received.join()).not.toContain(secret);
  });

  await test.step("a project's server can be tested once it is trusted", async () => {
    await row("tracker").getByRole("button", { name: "Review" }).click();
    await dialog.getByRole("button", { name: "Trust this project" }).click();
    await row("tracker").getByRole("button", { name: "Test" }).click();
    await expect(row("tracker").getByRole("alert")).toContainText("exit status 1");
    await checkScreen("mcp-servers");
  });

  await test.step("a structured result shows as JSON", async () => {
    const input = { name: "mcp__weather__get-structured-content", arguments: { location: "Chicago" } };
    const prompt = await model.script("Weather?", [{ tool: { name: "tool_call", input } }, { say: "Drizzle." }]);
    await app.openThread({ backend: "native", model: builtInModels.messages, mode: "full" });
    await app.send(prompt);
    await expect(app.main.getByText("Drizzle.")).toBeVisible();
    await expect(app.main).toContainText("It wrote Error: Cannot find module");
    await app.main.getByRole("button", { name: /1 MCP call/ }).click();
    await app.main.getByRole("button", { name: /weather\/get-structured-content/ }).click();
    await expect(app.main.locator(".code-block", { hasText: "json" })).toContainText('"humidity": 82');
  });

  await test.step("it is disabled and removed", async () => {
    await app.sidebar.getByRole("link", { name: "Settings", exact: true }).click();
    await page.getByRole("link", { name: "MCP servers" }).click();
    await choose("Disable");
    await expect(row("weather")).toContainText("Disabled");
    await choose("Remove");
    await dialog.getByRole("button", { name: "Remove" }).click();
    await expect(app.main).toContainText("None yet");
  });
});
