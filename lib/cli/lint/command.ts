import { type Command, InvalidArgumentError, Option } from "commander";
import { LINT_CHECKS } from "./checks.ts";
import type { LintOptions } from "./lint.ts";

const NAMES = Object.keys(LINT_CHECKS);

const HELP = `
Checks:
${Object.entries(LINT_CHECKS)
  .map(([name, { severity, title }]) => `  ${name.padEnd(16)}${severity.padEnd(9)}${title}`)
  .join("\n")}

Examples:
  $ toolgate lint tools.json
  $ toolgate lint openapi.yaml --fail-on error
  $ toolgate lint agent.workspace.json --ignore confusable,style --json

Exits with 0 when nothing is found, 1 for findings, and 2 for bad usage or input.`;

function parseChecks(text: string, earlier: string[] = []): string[] {
  const names = text.split(",").map((name) => name.trim());
  if (!names.every((name) => NAMES.includes(name)))
    throw new InvalidArgumentError(`The checks are ${NAMES.join(", ")}.`);
  return [...earlier, ...names];
}

export function addLint(program: Command): void {
  program
    .command("lint")
    .description("find what in a catalog invites wrong calls")
    .argument("<catalog>", "tools in any provider's format, OpenAPI, CSV or a workspace file; - for stdin")
    .addOption(
      new Option("--fail-on <severity>", "the mildest finding that makes it exit with 1")
        .choices(["warning", "error"])
        .default("warning"),
    )
    .option("--ignore <checks>", "the checks to leave out, separated by commas", parseChecks)
    .option("--json", "print the findings, or an error, as JSON")
    .addHelpText("after", HELP)
    .action(async (catalog: string, options: LintOptions) =>
      (await import("./lint.ts")).lint(catalog, options),
    );
}
