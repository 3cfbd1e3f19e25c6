import { build, install, runBin } from "./setup.mjs";

install();
build();
runBin("vitest", "vitest", [
  "run",
  "--config",
  "scripts/snippets/vitest.config.ts",
  ...process.argv.slice(2),
]);
