// What the Changes tab costs: opening it, and each frame while it scrolls by 100 px a frame or by jumps.
import { test } from "../fixtures";
import { sh } from "../support/git";
import { follow, scroll } from "./meter";
import { measure, quantile, wanted } from "./rows";

const code = (lines: number, version: number) =>
  Array.from(
    { length: lines },
    (_, n) => `export const value${n} = compute("step", ${n}, ${version}); // A remark.\n`,
  ).join("");

const scenes: Record<string, { files: number; text: (version: number) => string }> = {
  "20,000 lines in one file": { files: 1, text: (version) => code(10_000, version) },
  "20,000 lines in 100 files": { files: 100, text: (version) => code(100, version) },
  "5,000 files": { files: 5000, text: (version) => code(2, version) },
  "one line of 4 MB": { files: 1, text: (version) => code(70_000, version).replaceAll("\n", "") },
};

const frames = 120;

for (const [name, { files, text }] of wanted("changes", { onRequest: true }) ? Object.entries(scenes) : []) {
  test(`changes: ${name}`, async ({ app, page, stage }) => {
    async function write(version: number) {
      for (let n = 0; n < files; n++) await stage.write(`src/part${n % 40}/file${n}.ts`, text(version));
    }
    await write(1);
    sh(stage, "git add -A; git commit -qm Start");
    await write(2);
    const link = `#thread=${(await app.openThread()).id}`;
    async function open() {
      await follow(page, link, { selector: "textarea", without: ".review" });
      return follow(page, `${link}&tab=changes&scope=uncommitted`, { selector: ".review-row" });
    }
    const labels = {
      opening: { work: `Changes, ${name}: open` },
      scrolling: { work: `Changes, ${name}: a frame of scrolling, p95` },
      jumping: { work: `Changes, ${name}: a frame of jumping, p95` },
    };
    await measure(labels, async () => {
      const opening = await open();
      const scrolling = quantile(await scroll(page, ".review-list", frames, { pixels: 100 }), 0.95);
      await open();
      const jumping = quantile(await scroll(page, ".review-list", frames, { share: 1 / frames }), 0.95);
      return { opening, scrolling, jumping };
    });
  });
}
