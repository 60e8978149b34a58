import type { Page, WebSocketRoute } from "@playwright/test";

type Picks = (message: string) => boolean;

/** A poor link between a page and the server, which delays messages and breaks at seeded-random points. */
export class PoorLink {
  /** How often it has broken by chance. */
  chanceCuts = 0;
  /** Whether a thread's changes travel now. Those made while they do not arrive inside the next snapshot. */
  carriesThread = false;
  private traps: { picks: Picks; deliver: boolean; sprung: () => void }[] = [];
  private cutChance = 0;

  constructor(private seed: number) {}

  /** Holds from the page's next load. */
  async install(page: Page) {
    await page.routeWebSocket(/socket/, (near) => {
      const far = near.connectToServer();
      let broken = false;
      const carry = (from: WebSocketRoute, to: WebSocketRoute) => {
        let queue = Promise.resolve();
        from.onMessage((message) => {
          const due = new Promise((resolve) => setTimeout(resolve, this.random() ** 4 * 150));
          queue = queue.then(async () => {
            await due;
            if (broken) return;
            const fate = this.fateOf(String(message));
            if (fate.deliver) to.send(message);
            broken = fate.cut;
            this.carriesThread = !broken && (this.carriesThread || String(message).includes('"change":{"snapshot"'));
            if (broken) await Promise.all([near.close(), far.close()]);
          });
        });
      };
      carry(near, far);
      carry(far, near);
    });
  }

  /** Sets the chance that any one message is lost and the link with it. */
  cutAtRandom(chance: number) {
    this.cutChance = chance;
  }

  /** Breaks just before, or just after, the next message that is picked. */
  cut(when: "before" | "after", picks: Picks): Promise<void> {
    return new Promise((sprung) => this.traps.push({ picks, deliver: when === "after", sprung }));
  }

  private fateOf(message: string) {
    const trap = this.traps.find(({ picks }) => picks(message));
    if (trap) {
      this.traps = this.traps.filter((other) => other !== trap);
      trap.sprung();
      return { deliver: trap.deliver, cut: true };
    }
    const cut = this.random() < this.cutChance;
    if (cut) this.chanceCuts++;
    return { deliver: !cut, cut };
  }

  private random(): number {
    this.seed = (this.seed * 48_271) % 2_147_483_647;
    return this.seed / 2_147_483_647;
  }
}
