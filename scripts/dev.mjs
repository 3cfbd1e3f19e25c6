import { install, runBin } from "./setup.mjs";

install();
runBin("tsx", "tsx", ["lib/cli/main.ts", "serve", "--dev", ...process.argv.slice(2)]);
