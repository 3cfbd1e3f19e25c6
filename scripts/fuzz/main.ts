import { inspect } from "node:util";
import { Command, InvalidArgumentError } from "commander";
import fc from "fast-check";
import { clip, formatCount, plural } from "../../lib/base/text.ts";
import { ARGUMENTS } from "./arguments.ts";
import { GROWTH } from "./growth.ts";
import { IMPORTERS } from "./importers.ts";
import type { Targets } from "./inputs.ts";
import { LEAKS } from "./leaks.ts";
import { startPython } from "./python.ts";
import { STREAMS } from "./streams.ts";

const BATCH = 20;
const MOST_FINDINGS = 5;

function wholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError("Expected a whole number.");
  return Number(text);
}

const program = new Command("npm run fuzz --")
  .description("Fuzzes the parsers. Exits with 1 if it finds anything.")
  .option(
    "--seed <number>",
    "the same seed gives the same inputs",
    wholeNumber,
    Math.floor(Math.random() * 1e9),
  )
  .option("--seconds <number>", "about how long to run, shared among the targets", wholeNumber, 60)
  .option("--only <text>", "run the targets whose names hold this text", "")
  .parse();
const { seed, seconds, only } = program.opts<{ seed: number; seconds: number; only: string }>();

/** Runs batches until the time is up, and prints the smallest input of each distinct failure. */
async function fuzz(
  name: string,
  property: Targets[string],
  ms: number,
): Promise<{ inputs: number; findings: number }> {
  const found = new Map<string, string>();
  const until = Date.now() + ms;
  let inputs = 0;
  for (let batch = seed; inputs === 0 || (Date.now() < until && found.size < MOST_FINDINGS); batch++) {
    // Each batch has a seed of its own, so a finding comes back at once.
    const result = await fc.check(property, { seed: batch, numRuns: BATCH });
    inputs += result.numRuns;
    if (!result.failed) continue;
    const error = result.errorInstance as Error;
    const kind = `${error.message.split("\n")[0]} ${/\(?\S+\/lib\/\S+/.exec(error.stack ?? "")?.[0] ?? ""}`;
    const input = inspect(result.counterexample, { depth: 9, breakLength: Number.POSITIVE_INFINITY });
    if (!found.has(kind))
      found.set(kind, `--seed ${batch}\n${clip(input, 1500)}\n${clip(error.stack ?? error.message, 900)}`);
  }
  console.log(`${found.size > 0 ? "FAIL" : "ok  "} ${formatCount(inputs).padStart(9)}  ${name}`);
  for (const report of found.values()) console.log(`\n${report}\n`.replace(/^/gm, "    "));
  return { inputs, findings: found.size };
}

const python = await startPython().catch(() =>
  console.warn("There is no python3, so nothing is compared with Python."),
);
const groups = {
  arguments: { ...ARGUMENTS, ...python?.targets },
  leaks: LEAKS,
  streams: STREAMS,
  importers: IMPORTERS,
  growth: GROWTH,
};
const targets = Object.entries(groups)
  .flatMap(([group, members]) =>
    Object.entries(members).map(([name, property]) => ({ name: `${group}: ${name}`, property })),
  )
  .filter(({ name }) => name.includes(only));
if (targets.length === 0) program.error(`No target's name holds '${only}'.`, { exitCode: 2 });

const total = { inputs: 0, findings: 0 };
for (const { name, property } of targets) {
  const { inputs, findings } = await fuzz(name, property, (1000 * seconds) / targets.length);
  total.inputs += inputs;
  total.findings += findings;
}
python?.stop();
console.log(`${plural(total.inputs, "input")}, ${plural(total.findings, "finding")}, with --seed ${seed}`);
process.exitCode = total.findings > 0 ? 1 : 0;
