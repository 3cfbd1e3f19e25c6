import { defineConfig } from "vitest/config";
import base from "../../vitest.config.ts";

/** All that touches the database, and the tests that only PostgreSQL can run. */
export default defineConfig({
  ...base,
  test: {
    ...base.test,
    include: ["lib/{store,server}/**/*.test.ts", "lib/**/testing/*.postgres.ts", "lib/cli/upkeep.test.ts"],
    // One client is enough to try the histories that the proxy reads from the database.
    exclude: ["lib/server/proxy/clients/!(openai).test.ts"],
    testTimeout: 90_000,
    hookTimeout: 60_000,
    // Each worker may hold twenty connections.
    maxWorkers: 2,
  },
});
