import react from "@vitejs/plugin-react";
import type { Plugin } from "vite";
import { compression } from "vite-plugin-compression2";
import { defineConfig } from "vitest/config";

/** Has the page fetch the views and their font beside its entry, which would otherwise have to run first. */
const preloadViews: Plugin = {
  name: "preload-views",
  transformIndexHtml(_, { bundle = {} }) {
    const link = (rel: string, file: string, more = {}) => ({
      tag: "link",
      attrs: { rel, href: `/${file}`, crossorigin: true, ...more },
      injectTo: "head" as const,
    });
    return Object.values(bundle).flatMap((file) => {
      if (file.fileName.includes("inter-latin-wght")) return [link("preload", file.fileName, { as: "font" })];
      if (file.type !== "chunk" || file.name !== "mount") return [];
      const styles = [...(file.viteMetadata?.importedCss ?? [])].map((name) => link("stylesheet", name));
      return [link("modulepreload", file.fileName), ...styles];
    });
  },
};

export default defineConfig({
  // The server embeds dist and sends text as it is stored, gzipped.
  plugins: [
    react(),
    preloadViews,
    compression({ algorithms: ["gzip"], deleteOriginalAssets: true, skipIfLargerOrEqual: false }),
  ],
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
