import { createHash } from "node:crypto";
import { expect, type Page } from "@playwright/test";
import { builtInModels } from "./model";
import type { Server } from "./server";

const count = <T>(length: number, make: (n: number) => T) => Array.from({ length }, (_, n) => make(n + 1));
const settings = { backend: "native", model: builtInModels.messages };

/** An export of 100 turns, each of a message with an image and 100 calls, none of them folded away. */
function heavyThread(folder: string, image: Buffer) {
  const at = Date.now() - 86_400_000;
  const items = count(100, (turn) => [
    { turn, kind: "user", text: `Request ${turn}.`, attachments: [turn] },
    ...count(100, (n) => ({ turn, kind: "tool", call: { kind: "shell", title: `make ${turn}-${n}.`, outcome: "ok" } })),
  ]).flat();
  const sha256 = createHash("sha256").update(image).digest("hex");
  return {
    format: "reins-thread",
    version: 1,
    thread: { id: "heavy", title: "Heavy", folder, settings, createdAt: at, updatedAt: at },
    counts: { turns: 100, items: items.length, attachments: 100 },
    turns: count(100, (number) => ({ number, settings, status: "completed", startedAt: at, endedAt: at })),
    items: items.map((item, n) => ({ ...item, seq: n + 1, at })),
    attachments: count(100, (n) => ({ name: `${n}.png`, data: image.toString("base64"), sha256 })),
  };
}

/** Adds the thread "heavy", of 10,000 calls and 100 screenshots of the page. */
export async function addHeavyThread(page: Page, server: Server, folder: string) {
  const imported = await page.request.post(`${server.origin}/imports`, {
    headers: { Authorization: `Bearer ${server.token}` },
    data: heavyThread(folder, await page.screenshot()),
  });
  await expect(imported).toBeOK();
}
