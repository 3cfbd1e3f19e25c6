import { startCluster } from "./postgres/cluster.mjs";
import { build, install, runBin } from "./setup.mjs";

install();
build();

let url = process.env.TEST_DATABASE_URL;
if (!url) {
  const cluster = await startCluster();
  url = cluster.url;
  // A failed step exits the process, and a signal must do so too.
  process.on("exit", cluster.stop);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(1));
}
process.env.POSTGRES_UNDER_TEST = url;

runBin("vitest", "vitest", ["run", "--config", "scripts/postgres/vitest.config.ts"]);
runBin("@playwright/test", "playwright", ["test", "e2e/team.spec.ts"]);
