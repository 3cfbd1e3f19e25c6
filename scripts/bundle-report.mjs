// Node takes longer to load the 350 modules behind `toolgate report` than to judge a 20 MB log, so they become a few.
import { resolve } from "node:path";
import { build } from "esbuild";

const ERRORS = resolve("dist/cli/errors.js");

await build({
  entryPoints: ["dist/cli/report/report.js"],
  outdir: "dist/cli/report",
  allowOverwrite: true,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  banner: {
    js: 'import { createRequire as requireAt } from "node:module"; const require = requireAt(import.meta.url);',
  },
  plugins: [
    {
      // The bin knows a command's errors by their class, so that module stays shared.
      name: "shared errors",
      setup: ({ onResolve }) =>
        onResolve({ filter: /^\.+\/errors\.js$/ }, ({ path, resolveDir }) =>
          resolve(resolveDir, path) === ERRORS ? { path: "../errors.js", external: true } : undefined,
        ),
    },
  ],
});
