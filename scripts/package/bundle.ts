import assert from "node:assert/strict";
import { createContext, runInContext } from "node:vm";
import { build } from "esbuild";

const FRAMEWORK_OR_SERVER =
  /node_modules\/(?:next|react|react-dom|libsql|pg|kysely|commander)\/|(?:dist|lib)\/(?:server|store|cli)\//;

/** Bundles a module for a browser, which fails on an import of Node's. No framework or server code may be in it. */
export async function bundlePure(specifier: string, resolveDir: string): Promise<string> {
  const { metafile, outputFiles } = await build({
    stdin: { contents: `export * from ${JSON.stringify(specifier)};`, resolveDir },
    absWorkingDir: resolveDir,
    bundle: true,
    platform: "browser",
    globalName: "bundled",
    metafile: true,
    write: false,
    logLevel: "silent",
  });
  assert.deepEqual(
    Object.keys(metafile.inputs).filter((path) => FRAMEWORK_OR_SERVER.test(path)),
    [],
  );
  return outputFiles.map(({ text }) => text).join("");
}

/** Evaluates an expression over a bundle's exports where there is no `process`, `Buffer`, `require` or `fetch`. */
export function evaluateBare(bundle: string, expression: string): unknown {
  const context = createContext({ structuredClone, TextDecoder, TextEncoder, URL });
  return runInContext(`${bundle};\nwith (bundled) ${expression}`, context);
}
