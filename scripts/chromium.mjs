import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { runBin } from "./setup.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/**
 * The browser named by CHROMIUM_PATH, or else the first on PATH.
 * @returns {string | undefined}
 */
export function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.CHROMIUM_PATH || onPath.find((path) => existsSync(path));
}

/** As root on Debian, the system's package brings the libraries it needs. Elsewhere Playwright fetches its own. */
export function ensureChromium() {
  if (findChromium()) return;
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
