import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { install, ROOT, run, runBin } from "./setup.mjs";

install();
// Compiled as the library is. A loader that compiles on the fly adds work to every closure.
runBin("typescript", "tsc", ["-p", "scripts/bench/tsconfig.json"]);
writeFileSync(join(ROOT, "node_modules/.cache/bench/package.json"), `{ "type": "module" }`);
run(process.execPath, ["node_modules/.cache/bench/scripts/bench/main.js", ...process.argv.slice(2)]);
