import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import base from "../../vitest.config.ts";

/** Deploy's snippets, each in a process of its own against the production build. */
export default defineConfig({
  ...base,
  test: {
    include: ["scripts/snippets/testing/deploy.snippets.ts"],
    testTimeout: 180_000,
    hookTimeout: 600_000,
    maxConcurrency: availableParallelism(),
  },
});
