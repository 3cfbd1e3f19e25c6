// Writes the package without the app into the checkout, or into the folder that is named.
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, posix, resolve } from "node:path";
import { create } from "tar";
import { ROOT } from "../setup.mjs";
import { contentsOf } from "./lib-contents.ts";

const NO_APP =
  "This command needs the app, and toolgate-lib has only the library. " +
  'Run "npm start" in a clone of Toolgate, or install the tarball that "npm pack" writes there in place of this one.';

const full = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
const { name, version, description, type, engines, bin, exports } = full;
const targets = Object.values<{ types?: string; default?: string }>(exports);
const { files, packages, app } = await contentsOf(
  [...Object.values<string>(bin), ...targets.flatMap((each) => each.default ?? [])].map(posix.normalize),
  targets.flatMap((each) => each.types ?? []),
);
const dependencies = Object.fromEntries(
  Object.entries(full.dependencies).filter(([dependency]) => packages.includes(dependency)),
);
const manifest = { name, version, private: true, description, type, engines, bin, exports, dependencies };
const manual = readdirSync(join(ROOT, "docs")).flatMap((page) =>
  page.endsWith(".md") ? `docs/${page}` : [],
);

const staging = mkdtempSync(join(tmpdir(), "toolgate-lib-"));
process.on("exit", () => rmSync(staging, { recursive: true, force: true }));
function write(path: string, text: string): void {
  mkdirSync(dirname(join(staging, path)), { recursive: true });
  writeFileSync(join(staging, path), text);
}
for (const path of [...files, ...manual, "README.md", "CHANGELOG.md"])
  cpSync(join(ROOT, path), join(staging, path));
for (const path of app) write(path, `throw new Error(${JSON.stringify(NO_APP)});\n`);
write("package.json", `${JSON.stringify(manifest, null, 2)}\n`);

const folder = process.argv[2] ? resolve(process.env.INIT_CWD ?? "", process.argv[2]) : ROOT;
const file = join(folder, `${name}-lib-${version}.tgz`);
mkdirSync(folder, { recursive: true });
await create({ file, cwd: staging, prefix: "package", gzip: true, portable: true }, readdirSync(staging));
console.log(`Wrote ${file}`);
