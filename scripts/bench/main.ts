import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { join, resolve } from "node:path";
import { Command, Option } from "commander";
import { accuracy, heldOut, nearTwins } from "./accuracy.ts";
import { concurrency } from "./concurrency.ts";
import { drag } from "./drag.ts";
import { homePage } from "./home-page.ts";
import { insights } from "./insights.ts";
import { intents, meaning } from "./intents.ts";
import { lab } from "./lab.ts";
import { limits } from "./limits.ts";
import { logs } from "./logs.ts";
import { overhead } from "./overhead.ts";
import { proposals } from "./proposals.ts";
import { proxy } from "./proxy.ts";
import { runs } from "./runs.ts";
import { scaling } from "./scaling.ts";
import { speed } from "./speed.ts";
import { storage } from "./storage.ts";
import { timeline } from "./timeline.ts";
import { uploads } from "./uploads.ts";
import { values } from "./values.ts";

const SUITES = [
  ...[accuracy, heldOut, nearTwins, values, proposals, intents, meaning, speed, lab],
  ...[concurrency, overhead, proxy, storage, runs, timeline, drag, scaling, limits, uploads, homePage],
  ...[logs, insights],
];

const program = new Command("npm run bench --")
  .description("Measure accuracy, speed and scale, each beside its target, in one run.")
  .option("--data <dir>", "the folder that holds the data sets", "../shared/data")
  .addOption(new Option("--only <suites...>", "run only these").choices(SUITES.map(({ name }) => name)))
  .parse();
const { data, only } = program.opts<{ data: string; only?: string[] }>();

const hasData = ["names", "bfcl", "mcp", "logs", "intents"].every((folder) => existsSync(join(data, folder)));
const chosen = SUITES.filter(({ name }) => only?.includes(name) ?? true);
const skipped = chosen.filter(({ needs }) => needs.includes("data") && !hasData);
const names = skipped.map(({ name }) => name).join(", ");
const lack = `Not measured: ${names}. ${resolve(data)} lacks the data sets; name their folder with --data.`;
if (only && skipped.length > 0) program.error(lack, { exitCode: 2 });

if (chosen.some(({ needs }) => needs.includes("build")))
  execFileSync(process.execPath, ["scripts/bench/prepare.mjs"], { stdio: "inherit" });

console.log(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0]?.model}\n`);
const missed: string[] = [];
for (const suite of chosen.filter((each) => !skipped.includes(each))) {
  console.log(`${suite.name}: ${suite.title}\n`);
  missed.push(...(await suite.run(data)));
}
if (skipped.length > 0) console.log(lack);
console.log(missed.length === 0 ? "Every measured target was met." : `Missed: ${missed.join("; ")}.`);
process.exitCode = missed.length === 0 ? 0 : 1;
