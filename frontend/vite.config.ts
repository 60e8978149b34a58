import react from "@vitejs/plugin-react";
import { compression } from "vite-plugin-compression2";
import { defineConfig } from "vitest/config";

export default defineConfig({
  // The server embeds dist and sends text as it is stored, gzipped.
  plugins: [react(), compression({ algorithms: ["gzip"], deleteOriginalAssets: true, skipIfLargerOrEqual: false })],
  // Under `wails dev`, /native reaches the window only if Vite does not answer it with the page.
  appType: "mpa",
  build: {
    // The content security policy allows no data: fonts.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
  },
  test: { include: ["src/**/*.test.{ts,tsx}"] },
});
