import { ensureChromium } from "./chromium.mjs";
import { install, runBin } from "./setup.mjs";

install();
ensureChromium();
runBin("tsx", "tsx", ["scripts/package/main.ts", ...process.argv.slice(2)]);
