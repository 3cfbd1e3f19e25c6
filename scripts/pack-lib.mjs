import { buildLibrary, install, runBin } from "./setup.mjs";

install();
buildLibrary();
runBin("tsx", "tsx", ["scripts/package/pack-lib.ts", ...process.argv.slice(2)]);
