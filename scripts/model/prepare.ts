import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";

const DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct";
const PYTHON_PACKAGES = ["gguf==0.19.0", "huggingface_hub", "safetensors"];

const { env } = process;

/** Outside the checkout, so that neither git nor `npm ci` touches the downloads. */
export const CACHE = resolve(
  env.TOOLGATE_MODEL_CACHE || join(env.XDG_CACHE_HOME || join(homedir(), ".cache"), "toolgate"),
);

type Weights = { name: string; path: string };

/** The llama-server that is named, on the PATH or in the cache. Failing those, it installs conda-forge's. */
export function findServer(): string {
  const named = env.TOOLGATE_LLAMA_SERVER;
  if (named) return starts(named) ? named : quit(`TOOLGATE_LLAMA_SERVER is ${named}, which does not start.`);
  const folder = join(CACHE, "llama.cpp");
  const cached = join(folder, "bin", "llama-server");
  const found = ["llama-server", cached].find(starts);
  if (found) return found;
  if (!starts("micromamba")) {
    quit("Install llama.cpp or micromamba, or name your llama-server in TOOLGATE_LLAMA_SERVER.");
  }
  console.log(`Installing llama.cpp in ${folder}…`);
  // Left to choose, the solver may take a CUDA build of several gigabytes.
  const build = process.platform === "linux" ? "llama.cpp=*=cpu*" : "llama.cpp";
  run("micromamba", ["create", "-qy", "-p", folder, "--override-channels", "-c", "conda-forge", build]);
  return cached;
}

/** `TOOLGATE_TEST_MODEL` is a GGUF file, or a SmolLM2 repository on Hugging Face to convert one from. */
export function findWeights(): Weights {
  const wanted = env.TOOLGATE_TEST_MODEL || DEFAULT_MODEL;
  if (wanted.endsWith(".gguf")) {
    if (!existsSync(wanted)) quit(`TOOLGATE_TEST_MODEL is ${wanted}, which does not exist.`);
    return { name: basename(wanted), path: resolve(wanted) };
  }
  if (!/^[\w.-]+\/[\w.-]+$/.test(wanted)) {
    quit(`TOOLGATE_TEST_MODEL is ${wanted}. Name a .gguf file, or a repository such as ${DEFAULT_MODEL}.`);
  }
  const name = `${basename(wanted)}-Q4_0.gguf`;
  const path = join(CACHE, name);
  if (!existsSync(path)) {
    const python = preparePython();
    console.log(`Fetching ${wanted} into ${path}…`);
    run(python, ["scripts/model/fetch-model.py", wanted, path]);
  }
  return { name, path };
}

function preparePython(): string {
  const folder = join(CACHE, "python");
  const python = join(folder, "bin", "python");
  const stamp = join(folder, "installed");
  if (existsSync(stamp)) return python;
  if (!starts("python3"))
    quit("Fetching a model needs Python 3. Or name a .gguf file in TOOLGATE_TEST_MODEL.");
  console.log(`Installing the converter in ${folder}…`);
  mkdirSync(CACHE, { recursive: true });
  run("python3", ["-m", "venv", folder]);
  run(python, ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", ...PYTHON_PACKAGES]);
  writeFileSync(stamp, PYTHON_PACKAGES.join("\n"));
  return python;
}

function starts(command: string): boolean {
  return spawnSync(command, ["--version"], { stdio: "ignore" }).status === 0;
}

function run(command: string, args: string[]): void {
  if (spawnSync(command, args, { stdio: "inherit" }).status !== 0) quit(`${basename(command)} failed.`);
}

export function quit(reason: string): never {
  console.error(`No model was run. ${reason}`);
  process.exit(2);
}
