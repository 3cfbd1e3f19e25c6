import { ensureChromium } from "./chromium.mjs";
import { build, install, runBin } from "./setup.mjs";

install();
build();
ensureChromium();
runBin("tsx", "tsx", ["scripts/package/main.ts", ...process.argv.slice(2)]);
