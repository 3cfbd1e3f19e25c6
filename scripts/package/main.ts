// Installs the package as a user would, outside the checkout, and uses all that it offers.
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkApp } from "./check-app.ts";
import { checkCommands } from "./check-commands.ts";
import { checkExports } from "./check-exports.ts";
import { createProject } from "./project.ts";
import { gitUrl, tarball } from "./sources.ts";

/** Users bring their own compiler and AI SDK, so one project has old ones and the other the newest. */
const ROUTES = [
  { name: "pack", source: tarball, beside: ["ai@6.0.0", "typescript@5.9"] },
  { name: "git", source: gitUrl, beside: ["ai@6", "typescript@7"] },
];

const wanted = process.argv.slice(2);
const routes = ROUTES.filter(({ name }) => wanted.length === 0 || wanted.includes(name));
if (routes.length < wanted.length) throw new Error("Name `pack`, `git`, or neither for both.");

async function step<Result>(label: string, work: () => Result): Promise<Awaited<Result>> {
  console.log(`${label}…`);
  const started = performance.now();
  const result = await work();
  console.log(`  done in ${((performance.now() - started) / 1000).toFixed(1)} s`);
  return result;
}

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "toolgate-package-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(1));

for (const { name, source, beside } of routes) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  // With a space, as many people's folders have.
  const project = await step(`${name}: installing`, () =>
    createProject(join(folder, "my agent"), [source(folder), ...beside]),
  );
  await step(`${name}: the app`, () => checkApp(project));
  await step(`${name}: the commands`, () => checkCommands(project));
  await step(`${name}: the exports`, () => checkExports(project));
}
console.log("The installed package works.");
