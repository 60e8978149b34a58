import { defineConfig } from "@playwright/test";
import tests from "../playwright.config";

export default defineConfig(tests, {
  testMatch: "*.bench.ts",
  workers: 1,
  timeout: 3_600_000,
  reporter: [["list"], ["./table.ts"]],
  use: { viewport: { width: 1440, height: 900 }, screenshot: "off" },
});
