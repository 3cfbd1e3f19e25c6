// Usage: npx tsx scripts/model/pin-runtime.ts VERSION
// Pins that version of node-llama-cpp, with all that it depends on, in lib/models/local/runtime.json.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** The builds for CUDA and Vulkan are hundreds of megabytes, and the other processors too slow. */
const BUILDS = /^@node-llama-cpp\/(?:linux|mac|win)-(?:x64|arm64)(?:-metal)?$/;

const cwd = mkdtempSync(join(tmpdir(), "toolgate-runtime-"));
const npm = (...args: string[]) =>
  execFileSync("npm", [...args, "--ignore-scripts"], { cwd, encoding: "utf8" });

writeFileSync(join(cwd, "package.json"), "{}");
npm("install", "--package-lock-only", `node-llama-cpp@${process.argv[2]}`);
const locked: Record<string, { version: string; optional?: boolean }> = JSON.parse(
  readFileSync(join(cwd, "package-lock.json"), "utf8"),
).packages;

const lines = Object.entries(locked).flatMap(([folder, { version, optional }]) => {
  const name = folder.split("node_modules/").at(-1);
  if (!name || (optional && !BUILDS.test(name))) return [];
  const tarball = readFileSync(join(cwd, npm("pack", "--silent", `${name}@${version}`).trim()));
  const pin = [version, tarball.length, createHash("sha256").update(tarball).digest("hex")];
  return `  ${JSON.stringify(folder)}: ${JSON.stringify(pin.join(" "))}`;
});
writeFileSync("lib/models/local/runtime.json", `{\n${lines.join(",\n")}\n}\n`);
rmSync(cwd, { recursive: true });
