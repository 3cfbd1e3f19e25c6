import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const at = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  // The examples import the package as its users do.
  resolve: {
    alias: {
      "@": at("."),
      "toolgate/ai-sdk": at("lib/ai-sdk/index.ts"),
      toolgate: at("lib/exports/toolgate.ts"),
    },
  },
  test: {
    include: ["{app,components,examples,lib,scripts}/**/*.test.{ts,tsx}"],
    testTimeout: 30_000,
    // The default leaves a core idle, which is half of a small machine.
    maxWorkers: "100%",
  },
});
