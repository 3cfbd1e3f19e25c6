import { type Command, InvalidArgumentError } from "commander";
import type { EvalOptions } from "./eval.ts";
import type { Bound } from "./limits.ts";

const HELP = `
With no limit, every case must be right or rightly silent. A limit is a number of cases, or a
share such as 5%, which each subject must meet. A regression is a case that ends worse
under --policy or --catalog than under the regression file's own, or whose tools are gone.

Examples:
  $ toolgate eval agent.cases.json --min-correct 90% --max-misleading 2%
  $ toolgate eval agent.cases.json --policy agent.policy.json --max-regressions 0
  $ toolgate eval agent.cases.json --catalog agent.workspace.json --max-regressions 0
  $ toolgate eval agent.workspace.json --min-correct 90%
  $ toolgate eval cases.csv --catalog tools.json --json

Exits with 0 within the limits, 1 past one of them, and 2 for bad usage or input.`;

function shareIn(text: string): Bound | undefined {
  const amount = Number(/^(\d+(?:\.\d+)?) ?%$/.exec(text)?.[1]);
  return amount <= 100 ? { amount, unit: "percent" } : undefined;
}

/** A bare 90 would pass as a number of cases, where 90% was meant. */
function parseShare(text: string): Bound {
  return shareIn(text) ?? invalid("Use a percentage, such as 90%.");
}

function parseBound(text: string): Bound {
  if (/^\d+$/.test(text)) return { amount: Number(text), unit: "cases" };
  return shareIn(text) ?? invalid("Use a number of cases, such as 3, or a percentage, such as 5%.");
}

function invalid(advice: string): never {
  throw new InvalidArgumentError(advice);
}

export function addEval(program: Command): void {
  program
    .command("eval")
    .description("score a policy on labelled names, values and messages")
    .argument(
      "<cases>",
      "a regression file from Tune, a workspace file, or with --catalog any file of cases; - for stdin",
    )
    .option("--policy <file>", "a policy to score in place of the file's own")
    .option("--catalog <file>", "tools to score against; a workspace brings its rules and policy too")
    .option("--min-correct <percent>", "the least share that is right or rightly silent", parseShare)
    .option("--max-misleading <limit>", "the most cases with a wrong first suggestion", parseBound)
    .option("--max-missed <limit>", "the most cases with no suggestion, though one fits", parseBound)
    .option("--max-regressions <limit>", "the most cases that got worse", parseBound)
    .option("--json", "print the figures and every case, or an error, as JSON")
    .addHelpText("after", HELP)
    .action(async (cases: string, options: EvalOptions) =>
      (await import("./eval.ts")).evaluate(cases, options),
    );
}
