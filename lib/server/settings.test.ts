import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const read = (path) => readFileSync(join(ROOT, path), "utf8");

const NAME = "[A-Z][A-Z0-9_]+";
const WAYS_TO_READ = [
  `\\benv\\??\\.(${NAME})`,
  `\\benv[[(]"(${NAME})"`,
  `\\b(${NAME})(?=[^{}]*\\} = (?:process\\.)?env\\b)`,
  // By a name that is kept in a table.
  `"(TOOLGATE_${NAME}|${NAME}_(?:API_KEY|BASE_URL))"`,
].map((pattern) => new RegExp(pattern, "g"));

/** Toolgate sets these for Next. */
const OWN = ["NODE_ENV", "NEXT_TELEMETRY_DISABLED"];

function settingsInSource() {
  const files = ["app", "components", "lib"]
    .flatMap((folder) =>
      readdirSync(join(ROOT, folder), { recursive: true }).map((path) => join(folder, path)),
    )
    .filter((path) => /\.(?:tsx?|mjs)$/.test(path) && !/\.test\.|[\\/]testing[\\/]/.test(path));
  const names = [...files, "next.config.mjs"]
    .map(read)
    .flatMap((source) => WAYS_TO_READ.flatMap((way) => [...source.matchAll(way)].map(([, name]) => name)));
  return [...new Set(names)].filter((name) => !OWN.includes(name)).sort();
}

test("the docs list every setting that the source reads, and no other", () => {
  const section = /^## Settings$(.+?)^## /ms.exec(read("docs/server.md"))[1];
  const rows = section.split("\n").filter((line) => line.startsWith("|"));
  const documented = [...rows.join().matchAll(new RegExp(`\`(${NAME})\``, "g"))].map(([, name]) => name);
  expect([...new Set(documented)].sort()).toEqual(settingsInSource());
});
