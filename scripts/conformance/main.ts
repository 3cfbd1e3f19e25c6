import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { Command } from "commander";
import { bfcl } from "./bfcl.ts";
import type { Check, Report } from "./check.ts";
import { reportedFaults } from "./faults.ts";
import { imports } from "./imports.ts";
import { insights } from "./insights.ts";
import { jsonSchemaSuite } from "./json-schema-suite.ts";
import { errorsInLogs, oneVerdict } from "./logs.ts";
import { mcp } from "./mcp.ts";

const CHECKS: Check[] = [
  bfcl,
  mcp,
  jsonSchemaSuite,
  ...imports,
  oneVerdict,
  errorsInLogs,
  insights,
  reportedFaults,
];

const program = new Command("npm run conformance --")
  .description("Check the validator and the importers against public data sets.")
  .option("--data <dir>", "the folder that holds the data sets", "../shared/data")
  .option("--verbose", "list the known shortfalls too")
  .parse();
const { data, verbose } = program.opts<{ data: string; verbose?: boolean }>();

const absent = [...new Set(CHECKS.map(({ folder }) => folder))].filter(
  (folder) => !existsSync(join(data, folder)),
);
if (absent.length > 0) {
  program.error(
    `Nothing was checked: ${resolve(data)} lacks ${absent.join(", ")}.\n` +
      "The data sets are not part of this repository. Name their folder with --data; docs/figures.md describes it.",
    { exitCode: 2 },
  );
}

for (const check of CHECKS) {
  const {
    figures,
    disagreements,
    notes = [],
  } = await Promise.resolve(join(data, check.folder))
    .then(check.run)
    .catch(
      (error: Error): Report => ({ figures: [], disagreements: [`it could not be run: ${error.message}`] }),
    );
  console.log(check.title);
  for (const line of [...figures, ...(verbose ? notes : [])]) console.log(`  ${line}`);
  for (const line of disagreements) console.error(`  DISAGREES ${line}`);
  if (disagreements.length > 0) process.exitCode = 1;
}
