import { ensureChromium } from "./chromium.mjs";
import { build, install, runBin } from "./setup.mjs";

install();
runBin("vitest", "vitest", ["run"]);
build();
ensureChromium();
runBin("@playwright/test", "playwright", ["test"]);
