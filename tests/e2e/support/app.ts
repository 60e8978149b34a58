import { expect, type Locator, type Page } from "@playwright/test";
import type { Project, Settings, Thread } from "../../../frontend/src/api/types.gen";
import type { Server } from "./server";
import type { Stage } from "./stage";

/** The app in a page, with short cuts to the scenes that tests start from. */
export class App {
  readonly sidebar: Locator;
  readonly main: Locator;
  readonly composer: Locator;

  constructor(
    private page: Page,
    private server: Server,
    private stage: Stage,
  ) {
    this.sidebar = page.getByRole("navigation", { name: "Threads" });
    this.main = page.getByRole("main");
    this.composer = this.main.getByLabel("Message", { exact: true });
  }

  addProject(path = this.stage.project): Promise<Project> {
    return this.server.call("project.add", { path });
  }

  /** Adds the project and shows its new-thread screen. */
  async openProject(path?: string): Promise<Project> {
    const project = await this.addProject(path);
    await this.page.goto(`${this.server.origin}/#project=${project.id}`);
    return project;
  }

  /** Adds an empty thread to the stage's project. It is Claude Code's, in the mode ask, unless the settings differ. */
  async addThread(settings?: Partial<Settings>, title?: string): Promise<Thread> {
    const { id: project } = await this.addProject();
    const thread = await this.server.call("thread.create", {
      project,
      settings: { backend: "claude", mode: "ask", ...settings },
    });
    if (title) await this.server.call("thread.update", { thread: thread.id, title });
    return thread;
  }

  /** Adds an empty thread and shows it. */
  async openThread(settings?: Partial<Settings>, title?: string): Promise<Thread> {
    const thread = await this.addThread(settings, title);
    await this.page.goto(`${this.server.origin}/#thread=${thread.id}`);
    return thread;
  }

  /** Types a prompt into the composer and sends it. */
  async send(prompt: string) {
    await this.composer.fill(prompt);
    await this.composer.press("Enter");
    await expect(this.composer).toHaveValue("");
  }

  /** A thread's link in the sidebar, or in one section of it. */
  row(title: string, section?: string): Locator {
    const within = section ? this.sidebar.getByRole("region", { name: section }) : this.sidebar;
    return within.getByRole("link", { name: title });
  }
}
