import { expect, type Locator, type Page } from "@playwright/test";

/** What sits under the timeline. */
export class Dock {
  readonly composer: Locator;
  readonly field: Locator;
  readonly approval: Locator;
  readonly question: Locator;
  readonly plan: Locator;
  readonly queue: Locator;
  readonly tasks: Locator;
  readonly checklist: Locator;

  constructor(readonly page: Page) {
    const region = (name: string) => page.getByRole("region", { name, exact: true });
    this.composer = region("Composer");
    this.field = this.composer.getByRole("textbox", { name: "Message" });
    this.approval = region("Approval");
    this.question = region("Question");
    this.plan = region("Plan");
    this.queue = region("Queue");
    this.tasks = region("Background tasks");
    this.checklist = region("Checklist");
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("main").getByRole("button", { name, exact: true });
  }

  picker(name: string): Locator {
    return this.button(new RegExp(`^${name}: `));
  }

  async pick(name: string, choice: string | RegExp) {
    await this.picker(name).click();
    await this.page.getByRole("menuitemradio", { name: choice }).first().click();
  }

  /** Waits until the card in view takes its shortcut, and presses it. */
  async allowByKey() {
    await expect(this.button("Allow")).toHaveAttribute("aria-keyshortcuts");
    await this.page.keyboard.press("ControlOrMeta+Enter");
  }

  /** Presses keys with no time between them, however busy the machine is. */
  async burst(...keys: { key: string; shiftKey?: boolean; ctrlKey?: boolean; metaKey?: boolean }[]) {
    await this.page.evaluate(async (keys) => {
      for (const key of keys) {
        document.activeElement?.dispatchEvent(
          new KeyboardEvent("keydown", { ...key, bubbles: true, cancelable: true }),
        );
        // React renders in a microtask; no timer runs meanwhile.
        await Promise.resolve();
      }
    }, keys);
  }

  /** Waits for the agent to have said this and for its turn to end. */
  async finished(said: string) {
    await expect(this.page.getByRole("main").getByText(said, { exact: true })).toBeVisible();
    await expect(this.button("Send")).toBeVisible();
  }
}
