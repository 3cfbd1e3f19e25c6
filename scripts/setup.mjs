// Set-up runs before anything is installed, so it is plain JavaScript on Node's own modules.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

const LIBRARY_INPUTS = ["lib", "package-lock.json", "scripts/bundle-report.mjs", "tsconfig.build.json"];
const APP_INPUTS = [
  "app",
  "components",
  "public",
  "next.config.mjs",
  "postcss.config.mjs",
  ...LIBRARY_INPUTS,
];

/** Installs the locked dependencies, unless they are in place. */
export function install() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (!(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)))
    fail(`Toolgate needs Node 20.19, 22.12 or later, not ${process.version}.`);
  whenStale("node_modules/.toolgate-installed", fingerprint(["package-lock.json"]), () => {
    console.log("Installing dependencies…");
    // No dependency needs its install script, and our own `prepare` would build a second time.
    // Some SDKs that only the tests use ask for a newer Node, and npm would warn of each.
    run("npm", ["ci", "--ignore-scripts", "--include=dev", "--loglevel=error"], {
      shell: process.platform === "win32",
    });
  });
}

/** Builds the library and the bin into `dist`, unless that matches the source. */
export function buildLibrary() {
  whenStale("dist/toolgate-built", fingerprint(LIBRARY_INPUTS), () => {
    console.log("Building the library…");
    rmSync(join(ROOT, "dist"), { recursive: true, force: true });
    runBin("typescript", "tsc", ["-p", "tsconfig.build.json"]);
    run(process.execPath, ["scripts/bundle-report.mjs"]);
    chmodSync(join(ROOT, "dist/cli/main.js"), 0o755);
  });
}

/** Builds the library, the bin and the app, unless the build matches the source. */
export function build() {
  buildLibrary();
  whenStale(".next/toolgate-built", fingerprint(APP_INPUTS), () => {
    console.log("Building the app…");
    // A Turbopack build links to its external packages, and `npm pack` drops the links.
    runBin("next", "next", ["build", "--webpack"]);
  });
}

/**
 * Runs an installed package's command.
 * @param {string} packageName
 * @param {string} bin
 * @param {string[]} args
 */
export function runBin(packageName, bin, args) {
  const folder = join(ROOT, "node_modules", packageName);
  const { bin: bins } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  run(process.execPath, [join(folder, typeof bins === "string" ? bins : bins[bin]), ...args]);
}

/**
 * @param {string} command
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function run(command, args, options) {
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1" };
  const { status, error } = spawnSync(command, args, { cwd: ROOT, stdio: "inherit", env, ...options });
  if (error) fail(`${command} could not be started: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * @param {string} stamp The file that records what the work was last done for.
 * @param {string} wanted
 * @param {() => void} work
 */
function whenStale(stamp, wanted, work) {
  const path = join(ROOT, stamp);
  if (existsSync(path) && readFileSync(path, "utf8") === wanted) return;
  rmSync(path, { force: true });
  work();
  writeFileSync(path, wanted);
}

/** @param {string[]} paths */
function fingerprint(paths) {
  const hash = createHash("sha256");
  /** @param {string} path */
  const add = (path) => {
    const absolute = join(ROOT, path);
    if (!existsSync(absolute) || /\.test\.tsx?$|[\\/]testing$/.test(path)) return;
    if (statSync(absolute).isFile()) hash.update(path).update(readFileSync(absolute));
    else for (const name of readdirSync(absolute).sort()) add(join(path, name));
  };
  paths.forEach(add);
  return hash.digest("hex");
}

/** @param {string} message */
function fail(message) {
  console.error(message);
  process.exit(1);
}
