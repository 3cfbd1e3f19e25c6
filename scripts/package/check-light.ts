import assert from "node:assert/strict";
import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Project } from "./project.ts";

const MOST_MEGABYTES = 25;
const BLOCK_BYTES = 4096;

/** What is installed is small, and holds nothing native and nothing that runs on install. Gives its megabytes on disk. */
export function checkLight({ folder }: Project): number {
  const modules = join(folder, "node_modules");
  const paths = readdirSync(modules, { recursive: true, encoding: "utf8" });
  assert.deepEqual(
    paths.filter((path) => /\.(?:node|wasm|so|dylib|dll|exe|gyp)$/.test(path)),
    [],
  );

  const lock = JSON.parse(readFileSync(join(folder, "package-lock.json"), "utf8"));
  const packages = Object.entries<{ hasInstallScript?: boolean; os?: string[] }>(lock.packages);
  assert.deepEqual(
    packages.filter(([, { hasInstallScript, os }]) => hasInstallScript || os),
    [],
  );

  const blocks = paths.reduce(
    (sum, path) => sum + Math.ceil(lstatSync(join(modules, path)).size / BLOCK_BYTES),
    0,
  );
  const megabytes = (blocks * BLOCK_BYTES) / 1e6;
  assert(
    megabytes <= MOST_MEGABYTES,
    `The library installs ${megabytes} MB, and may have ${MOST_MEGABYTES}.`,
  );
  return megabytes;
}
