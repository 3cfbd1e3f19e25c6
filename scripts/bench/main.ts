import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { join, resolve } from "node:path";
import { Command, Option } from "commander";
import { accuracy, heldOut, nearTwins } from "./accuracy.ts";
import { lab } from "./lab.ts";
import { speed } from "./speed.ts";

const SUITES = [accuracy, heldOut, nearTwins, speed, lab];

const program = new Command("npm run bench --")
  .description("Measure accuracy and speed, beside the peers, in one run.")
  .option("--data <dir>", "the folder that holds the data sets", "../shared/data")
  .addOption(new Option("--only <suites...>", "run only these").choices(SUITES.map(({ name }) => name)))
  .parse();
const { data, only } = program.opts<{ data: string; only?: string[] }>();

if (!["names", "bfcl", "mcp"].every((folder) => existsSync(join(data, folder)))) {
  program.error(
    `Nothing was measured: ${resolve(data)} lacks the data sets. Name their folder with --data.`,
    { exitCode: 2 },
  );
}

console.log(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0]?.model}\n`);
const missed: string[] = [];
for (const suite of SUITES.filter(({ name }) => only?.includes(name) ?? true)) {
  console.log(`${suite.title}\n`);
  missed.push(...(await suite.run(data)));
}
console.log(missed.length === 0 ? "Every target was met." : `Missed: ${missed.join("; ")}.`);
process.exitCode = missed.length === 0 ? 0 : 1;
