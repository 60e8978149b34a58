import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, test } from "./fixtures";
import { Dock } from "./support/dock";
import { Timeline } from "./support/timeline";

test("web search, images and documents are set up, tried and used", async ({
  app,
  page,
  stage,
  model,
  checkScreen,
}) => {
  let json = false;
  const results = [{ title: "Sea otters", url: "https://otters.example/", content: "They float in rafts." }];
  const searxng = createServer((_, response) =>
    json ? response.end(JSON.stringify({ results })) : response.writeHead(403).end(),
  ).unref();
  await new Promise<void>((listening) => searxng.listen(0, "127.0.0.1", listening));
  await stage.write(join(stage.home, "handbook/care.md"), "# Care\n\nFeed each otter twice a day.\n");
  const dialog = page.getByRole("dialog");
  const search = page.getByRole("region", { name: "Web search" });
  const images = page.getByRole("region", { name: "Image generation" });
  const documents = page.getByRole("region", { name: "Documents" });
  async function attempt(group: typeof dialog, text: string) {
    await group.getByRole("textbox").fill(text);
    await group.getByRole("button", { name: "Try" }).click();
  }
  await app.openProject();
  await app.sidebar.getByRole("link", { name: "Settings", exact: true }).click();
  await page.getByRole("link", { name: "Tools", exact: true }).click();

  await test.step("each is set up and tried", async () => {
    await search.getByRole("button", { name: "Set up…" }).click();
    await dialog.getByLabel("Service").selectOption("SearXNG");
    await dialog.getByLabel("Address").fill("nowhere");
    await dialog.getByRole("button", { name: "Save" }).click();
    await expect(dialog.getByRole("alert")).toContainText("no usable address");
    await dialog.getByLabel("Address").fill(`http://127.0.0.1:${(searxng.address() as AddressInfo).port}`);
    await dialog.getByRole("button", { name: "Save" }).click();
    await attempt(search, "otters");
    await expect(search.getByRole("alert")).toContainText("search.formats");
    json = true;
    await attempt(search, "otters");
    await expect(search.getByRole("status")).toContainText("They float in rafts.");
    await search.getByLabel("Allow web searches without asking").click();
    await expect(search.getByLabel("Allow web searches without asking")).toBeChecked();

    await images.getByRole("button", { name: "Set up…" }).click();
    await dialog.getByLabel("Provider").selectOption("openai");
    await dialog.getByLabel("Model").fill("gpt-image-2");
    await dialog.getByRole("button", { name: "Save" }).click();
    await attempt(images, "An otter");
    await expect(images.getByRole("img", { name: "What the model made" })).toBeVisible();

    await documents.getByRole("button", { name: "Add a folder…" }).click();
    await dialog.getByRole("combobox").fill("~/handbook/");
    await dialog.getByRole("button", { name: "Add folder" }).click();
    await attempt(documents, "feeding otters");
    await expect(documents.getByRole("status")).toContainText("care.md:1");
    await expect(page.getByRole("link", { name: "General" })).toBeInViewport();
    await checkScreen("tools-settings");
  });

  await test.step("the agent uses all three, and asks only for the image", async () => {
    const dock = new Dock(page);
    const timeline = new Timeline(page);
    await app.openThread({ backend: "native", mode: "edits" }, "Otters");
    await app.send(
      await model.script("Draw an otter", [
        { tool: { name: "web_search", input: { query: "sea otters" } } },
        { tool: { name: "search_documents", input: { query: "feed" } } },
        { tool: { name: "generate_image", input: { prompt: "An otter afloat", path: "otter.png" } } },
        { say: "Here it is." },
      ]),
    );
    await expect(app.main).toContainText("wants to generate an image");
    await expect(await timeline.open("Search sea otters")).toContainText("https://otters.example/");
    await expect(await timeline.open("Search documents feed")).toContainText("twice a day");
    await checkScreen("tools-approval");
    await dock.allowByKey();
    await dock.finished("Here it is.");
    await expect(page.getByRole("button", { name: "View otter.png" })).toBeEnabled();
    expect((await readFile(join(stage.project, "otter.png"))).toString("latin1", 1, 4)).toBe("PNG");
    await checkScreen("tools-image");
  });
  searxng.close();
});
