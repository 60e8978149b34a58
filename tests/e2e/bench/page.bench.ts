// What the page costs, in ms unless named: `npm run bench`, after the binary and the stage are built.
import { execFileSync } from "node:child_process";
import { mkdir } from "node:fs/promises";
import { join, resolve } from "node:path";
import { test } from "../fixtures";
import { cpuMeter, report, shown } from "./meter";

for (const history of ["no threads", "5,000 threads"]) {
  test(`with ${history}`, async ({ browser, page, stage, server }) => {
    if (history !== "no threads") {
      await mkdir(stage.reinsHome, { recursive: true, mode: 0o700 });
      const root = resolve(import.meta.dirname, "../../..");
      execFileSync("go", ["run", "./tests/seed", join(stage.reinsHome, "reins.db"), stage.home], { cwd: root });
    }
    await server.start();
    await server.call("project.add", { path: stage.project });

    async function coldLoad(place: string, selector: string, text?: string) {
      const fresh = await browser.newPage();
      await fresh.goto(`${server.origin}/check`).catch(() => {});
      const measure = await cpuMeter(fresh);
      const figures = await measure(async () => {
        await fresh.goto(server.url + place, { waitUntil: "commit" });
        return { wall: await shown(fresh, selector, text) };
      });
      const size = await fresh.evaluate(() => {
        const files = performance.getEntriesByType("resource") as PerformanceResourceTiming[];
        const bytes = files.reduce((sum, file) => sum + (file.name.endsWith(".js") ? file.encodedBodySize : 0), 0);
        return { "kB of JavaScript": bytes / 1000, elements: document.querySelectorAll("*").length };
      });
      await fresh.close();
      return { ...figures, ...size };
    }
    await report("first load to the composer", 5, () => coldLoad("", "textarea"));
    if (history === "no threads") return;

    await page.goto(server.url);
    await shown(page, "textarea");
    const measure = await cpuMeter(page);
    const open = (thread: string) =>
      page.evaluate((thread) => {
        location.hash = `thread=${thread}`;
        return performance.now();
      }, thread);
    for (const thread of ["short", "long"]) {
      const last = [".bubble", `of ${thread}.`] as const;
      await report(`${thread} thread from a cold URL`, 5, () => coldLoad(`&thread=${thread}`, ...last));
      await report(`${thread} thread in the app`, 9, async () => {
        await open("thread-0");
        await shown(page, "h2", "No messages yet");
        return measure(async () => {
          const start = await open(thread);
          return { wall: (await shown(page, ...last)) - start };
        });
      });
    }
    await report("300 frames of scrolling up the long thread", 3, () =>
      measure(() =>
        page.getByRole("region", { name: "Timeline" }).evaluate(async (box) => {
          for (let frame = 0; frame < 300; frame++) {
            box.scrollTop -= 120;
            await new Promise(requestAnimationFrame);
          }
          return {};
        }),
      ),
    );
    await report("100 changes to a thread in the sidebar", 3, () =>
      measure(async () => {
        for (let n = 0; n < 100; n++) await server.call("thread.update", { thread: "thread-1", title: `Title ${n}.` });
        await shown(page, "a", "Title 99.");
        return {};
      }),
    );
  });
}

const section = (n: number) =>
  `## Step ${n}\n\n${"The probe holds `pool.mu` while it **waits**, so requests queue behind it. ".repeat(11)}\n\n` +
  `${"- One more thing to check in [the guide](https://example.com)\n".repeat(5)}\n` +
  `\`\`\`go\n${'if err := p.ping("db"); err != nil { return err } // again\n'.repeat(11)}\`\`\`\n\n`;
const markdown = (sections: number) => Array.from({ length: sections }, (_, n) => section(n)).join("");

const replies = {
  "36 kB in 2,000 deltas": { say: markdown(20), chunk: 18 },
  "1 MB in 2,000 deltas": { say: markdown(555), chunk: 500 },
};

for (const [name, { say, chunk }] of Object.entries(replies)) {
  test(`a reply of ${name}`, async ({ app, page, model }) => {
    let bytes = 0;
    page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => (bytes += payload.length)));
    await page.reload();
    const measure = await cpuMeter(page);
    await report("stream", 3, async (run) => {
      const gate = model.gate();
      await app.openThread();
      await app.send(await model.script(`Run ${run}.`, [{ gate: gate.name, say: `${say}The end.`, chunk, paceMs: 5 }]));
      await Promise.all([gate.reached(), shown(page, "[aria-label=Working]")]);
      bytes = 0;
      return measure(async () => {
        const start = performance.now();
        const ended = page.evaluate(async () => {
          let longTasks = 0;
          new PerformanceObserver((list) => (longTasks += list.getEntries().length)).observe({ type: "longtask" });
          let frames = 0;
          for (; document.querySelector("[aria-label=Working]"); frames++) await new Promise(requestAnimationFrame);
          return { frames, "long tasks": longTasks };
        });
        await gate.release();
        return { ...(await ended), wall: performance.now() - start, "kB on the socket": bytes / 1000 };
      });
    });
    await report("open it again", 5, async () => {
      await app.openProject();
      await shown(page, "h1", "New thread");
      return measure(async () => {
        const start = await page.evaluate(() => {
          document.querySelector<HTMLElement>(".sidebar-row a")?.click();
          return performance.now();
        });
        return { wall: (await shown(page, ".reply", "The end.")) - start };
      });
    });
  });
}
