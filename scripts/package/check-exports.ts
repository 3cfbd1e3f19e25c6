import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../setup.mjs";
import { bundlePure } from "./bundle.ts";
import { output, type Project } from "./project.ts";

const CONSUMER = join(ROOT, "scripts/package/testing/consumer");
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

/**
 * Compiles the consumer's modules against the installed types, runs them, and bundles each export.
 * `specification` is the model interface of the installed AI SDK.
 */
export async function checkExports({ folder, bin }: Project, specification: 3 | 4): Promise<void> {
  for (const name of readdirSync(CONSUMER)) {
    const source = readFileSync(join(CONSUMER, name), "utf8");
    writeFileSync(join(folder, name), source.replace(/(?<=ModelV|"v)3\b/g, String(specification)));
  }
  const run = (command: string, ...args: string[]) => output(command, args, { cwd: folder });
  run(bin("tsc"), ...STRICT, ...NODE, "library.ts");
  // The AI SDK's own declarations need packages that it does not install.
  run(bin("tsc"), ...STRICT, ...NODE, "--skipLibCheck", "agent.ts");
  run(bin("tsc"), ...STRICT, ...BUNDLER, "--skipLibCheck", "library.ts", "agent.ts");
  assert.deepEqual(JSON.parse(run(process.execPath, "built/library.js")), [
    "git_status",
    "order",
    "get_weather",
  ]);
  assert.deepEqual(JSON.parse(run(process.execPath, "built/agent.js")), {
    version: `v${specification}`,
    asked: 2,
    results: ["Rain in Oslo"],
  });
  for (const specifier of ["toolgate", "toolgate/formats", "toolgate/ai-sdk"])
    await bundlePure(specifier, folder);
}
