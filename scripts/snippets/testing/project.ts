import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { CACHE } from "../../model/prepare.ts";
import { ROOT } from "../../setup.mjs";

const UV = "uv==0.14.0";
const REQUIREMENTS = fileURLToPath(new URL("../requirements.txt", import.meta.url));
const VENV = join(CACHE, "snippets");

export const PYTHON = join(VENV, "bin/python");

/** Gives what a script printed. If it fails, the error has that too. */
export async function shell(script, cwd, env = process.env) {
  const { stdout } = await promisify(execFile)("bash", ["--norc", "-euc", script], { cwd, env }).catch(
    (error) => {
      throw new Error(error.message + error.stdout);
    },
  );
  return stdout.trim();
}

export async function installPython() {
  const uv = join(VENV, "bin/uv");
  if (!existsSync(uv)) await shell(`python3 -m venv "${VENV}"\n"${PYTHON}" -m pip install --quiet ${UV}`);
  await shell(`"${uv}" pip install --quiet --python "${PYTHON}" --requirement "${REQUIREMENTS}"`);
}

export function isPinned(name) {
  return readFileSync(REQUIREMENTS, "utf8").includes(`\n${name}==`);
}

/** A project has only the packages that it names, from our lock file. `ai=ai-v7` gives one under another name. */
export function writeProject(folder, files, packages) {
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries({ "package.json": '{ "type": "module" }', ...files }))
    writeFileSync(join(folder, name), text);
  for (const [name, source = name] of packages.map((each) => each.split("="))) {
    const link = join(folder, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    if (!existsSync(link)) symlinkSync(join(ROOT, "node_modules", source), link);
  }
}

/** Compiles every project under a folder, and gives the type errors. */
export function compile(folder) {
  const compilerOptions = {
    strict: true,
    module: "nodenext",
    target: "es2023",
    resolveJsonModule: true,
    skipLibCheck: true,
    typeRoots: [join(ROOT, "node_modules/@types")],
    types: ["node"],
  };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  return shell(`"${join(ROOT, "node_modules/.bin/tsc")}" || true`, folder);
}
