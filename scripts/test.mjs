import { spawnSync } from "node:child_process";
import { findChromium } from "./chromium.mjs";
import { build, install, runBin } from "./setup.mjs";

/** As root on Debian, the system's package brings the libraries it needs. Elsewhere Playwright fetches its own. */
function installChromium() {
  console.log("Installing Chromium…");
  if (process.getuid?.() === 0 && spawnSync("apt-get", ["update"], { stdio: "inherit" }).status === 0) {
    const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
    spawnSync("apt-get", ["install", "--yes", "--no-install-recommends", "chromium"], {
      stdio: "inherit",
      env,
    });
  }
  if (!findChromium()) runBin("@playwright/test", "playwright", ["install", "chromium"]);
}

install();
runBin("vitest", "vitest", ["run"]);
build();
if (!findChromium()) installChromium();
runBin("@playwright/test", "playwright", ["test"]);
