import { execFileSync } from "node:child_process";
import { join, relative } from "node:path";
import { build, type Metafile } from "esbuild";
import { ROOT } from "../setup.mjs";

/** Paths are relative to the checkout. `app` has the modules that the bin loads on demand, and that need the server. */
export type Contents = { files: string[]; packages: string[]; app: string[] };

const SERVER = /^dist\/(?:server|store)\//;

/** What these compiled modules and declarations import, up to where a command loads the app. */
export async function contentsOf(modules: string[], declarations: string[]): Promise<Contents> {
  const { metafile } = await build({
    entryPoints: modules,
    absWorkingDir: ROOT,
    outdir: "unwritten",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    packages: "external",
    metafile: true,
    write: false,
    logLevel: "error",
  });
  const graph = metafile.inputs;
  const files = new Set(modules);
  const specifiers = new Set<string>();
  const app = new Set<string>();
  for (const file of files) {
    for (const { path, kind, external } of graph[file]?.imports ?? []) {
      if (external) specifiers.add(path);
      else if (kind === "dynamic-import" && needsServer(path, graph)) app.add(path);
      else files.add(path);
    }
  }
  const types = filesBehind(declarations);
  const typePackages = types.flatMap((path) => path.split("node_modules/").slice(1).slice(-1));
  return {
    files: [...files, ...types.filter((path) => path.startsWith("dist/"))],
    packages: [...new Set([...specifiers, ...typePackages].map(packageOf))],
    app: [...app],
  };
}

function needsServer(module: string, graph: Metafile["inputs"]): boolean {
  const loaded = new Set([module]);
  for (const file of loaded) {
    if (SERVER.test(file)) return true;
    for (const { path, kind } of graph[file]?.imports ?? []) if (kind !== "dynamic-import") loaded.add(path);
  }
  return false;
}

/** Every file that the compiler reads for these declarations. */
function filesBehind(declarations: string[]): string[] {
  const flags = ["--ignoreConfig", "--listFilesOnly", "--noLib", "--module", "nodenext"];
  const compiler = join(ROOT, "node_modules/typescript/bin/tsc");
  return execFileSync(process.execPath, [compiler, ...flags, ...declarations], {
    cwd: ROOT,
    encoding: "utf8",
  })
    .trim()
    .split(/\r?\n/)
    .map((path) => relative(ROOT, path).replaceAll("\\", "/"));
}

const packageOf = (specifier: string): string =>
  specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
