// Installs the package as a user would, outside the checkout, and uses all that it offers.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkApp } from "./check-app.ts";
import { checkAdviceOnApp, checkCommands, checkUpkeep } from "./check-commands.ts";
import { checkExports } from "./check-exports.ts";
import { checkLight } from "./check-light.ts";
import { createProject, type Project } from "./project.ts";
import { gitUrl, libTarball } from "./sources.ts";

const [only, ...rest] = process.argv.slice(2);
if (rest.length > 0 || (only && only !== "lib" && only !== "full"))
  throw new Error("Name `lib`, `full`, or neither for both.");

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

// Users bring their own compiler and AI SDK. The folders have a space, as many people's do.
async function checkLib(): Promise<Project> {
  const project = createProject(join(scratch, "my agent"));
  await step("lib: packing and installing", () => project.install(libTarball(scratch)));
  await step("lib: its size", () => console.log(`  ${checkLight(project).toFixed(1)} MB`));
  await step("lib: the commands", () => {
    checkCommands(project);
    checkAdviceOnApp(project);
  });
  await step("lib: the exports, with ai 6.0.0 and TypeScript 5.9", () => {
    project.install("ai@6.0.0", "typescript@5.9");
    return checkExports(project, 3);
  });
  await step("lib: the exports, with ai 7 and TypeScript 7", () => {
    project.install("ai@7", "typescript@7");
    return checkExports(project, 4);
  });
  return project;
}

async function checkFull(lib: Project | undefined): Promise<void> {
  const project = createProject(join(scratch, "my server"));
  await step("full: installing from git", () => project.install(gitUrl(scratch), "ai@6", "typescript@7"));
  await step("full: the app", () => checkApp(project, lib ?? project));
  await step("full: the commands", () => {
    checkCommands(project);
    checkUpkeep(project);
  });
  await step("full: the exports, with the newest ai 6", () => checkExports(project, 3));
}

const lib = only === "full" ? undefined : await checkLib();
if (only !== "lib") await checkFull(lib);
console.log("The installed package works.");
