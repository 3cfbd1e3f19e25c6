import { defineConfig } from "vitest/config";
import base from "../../vitest.config.ts";

/** All that touches the database, and the tests that only PostgreSQL can run. */
export default defineConfig({
  ...base,
  test: {
    ...base.test,
    include: ["lib/{store,server}/**/*.test.ts", "lib/**/testing/*.postgres.ts", "lib/cli/upkeep.test.ts"],
    // These ask nothing of the database that the others do not.
    exclude: [
      "lib/server/{checks,local-models,models,providers,request,settings,try-rules}.test.ts",
      "lib/server/{threads/pool,python/python}.test.ts",
      "lib/server/mcp/{calls,config,official}.test.ts",
      "lib/server/openapi/document.test.ts",
      "lib/server/otlp/{instrumentations,protocol}.test.ts",
      "lib/server/proxy/{edit-body,exact}.test.ts",
      "lib/server/proxy/clients/!(openai).test.ts",
    ],
    testTimeout: 90_000,
    hookTimeout: 60_000,
    // Each worker may hold twenty connections.
    maxWorkers: 2,
  },
});
