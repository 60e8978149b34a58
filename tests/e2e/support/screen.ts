import { join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

/** Runs axe in both themes, and saves a picture of each if $REINS_SCREENSHOTS names a folder. */
export async function checkScreen(page: Page, name: string) {
  const folder = process.env.REINS_SCREENSHOTS;
  // A new card's buttons are faint for a moment and then fade in, which axe would take for poor contrast.
  await expect(page.locator("[aria-disabled=true]:visible")).toHaveCount(0);
  await page.waitForFunction(() => !document.getAnimations().some((motion) => motion instanceof CSSTransition));
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    if (folder) await page.screenshot({ path: join(folder, `${name}-${colorScheme}.png`) });
    // Legacy mode opens no second page, which is slow; it only leaves out frames, and the app has none.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    // Only colours differ between the themes.
    const { violations } = await (colorScheme === "dark" ? axe.withRules("color-contrast") : axe).analyze();
    const faults = violations.flatMap(({ id, nodes }) => nodes.map((n) => `${id}: ${n.html}\n${n.failureSummary}`));
    expect.soft(faults, `axe on ${name}, ${colorScheme}`).toEqual([]);
  }
}
