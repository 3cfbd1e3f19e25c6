import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { runBin } from "./setup.mjs";
import { tryAptInstall } from "./system.mjs";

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
  tryAptInstall("chromium");
  if (!findChromium()) runBin("@playwright/test", "playwright", ["install", "chromium"]);
}
