import { ensureChromium } from "./chromium.mjs";
import { build, install, runBin } from "./setup.mjs";

install();
build();
ensureChromium();
runBin("@playwright/test", "playwright", ["test", "--config", "e2e/real.config.ts", "meaning.real"]);
