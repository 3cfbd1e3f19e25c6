import { install, runBin } from "./setup.mjs";

install();
runBin("tsx", "tsx", ["scripts/model/bench.ts", ...process.argv.slice(2)]);
