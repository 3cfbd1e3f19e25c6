import assert from "node:assert/strict";
import { bundlePure } from "./bundle.ts";
import { output, type Project } from "./project.ts";

const STRICT = ["--strict", "--noUncheckedIndexedAccess", "--target", "es2022", "--resolveJsonModule"];
const NODE = [
  "--module",
  "nodenext",
  "--moduleResolution",
  "nodenext",
  "--rootDir",
  ".",
  "--outDir",
  "built",
];
const BUNDLER = ["--module", "esnext", "--moduleResolution", "bundler", "--noEmit"];

/** Compiles the consumer's modules against the installed types, runs them, and bundles each export. */
export async function checkExports({ folder, bin }: Project): Promise<void> {
  const run = (command: string, ...args: string[]) => output(command, args, { cwd: folder });
  for (const resolution of [NODE, BUNDLER]) {
    run(bin("tsc"), ...STRICT, ...resolution, "library.ts");
    // The AI SDK's own declarations need packages that it does not install.
    run(bin("tsc"), ...STRICT, ...resolution, "--skipLibCheck", "agent.ts");
  }
  assert.deepEqual(JSON.parse(run(process.execPath, "built/library.js")), [
    "git_status",
    "order",
    "get_weather",
  ]);
  assert.deepEqual(JSON.parse(run(process.execPath, "built/agent.js")), {
    asked: 2,
    results: ["Rain in Oslo"],
  });
  for (const specifier of ["toolgate", "toolgate/formats", "toolgate/ai-sdk"])
    await bundlePure(specifier, folder);
}
