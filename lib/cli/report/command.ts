import type { Command } from "commander";
import type { ReportOptions } from "./report.ts";

const HELP = `
Each conversation is judged against its own tools, under the workspace's rules and policy.
A line that cannot be read is skipped, with a warning that gives its number. No tool is run.

Examples:
  $ toolgate report logs/ --html report.html
  $ toolgate report monday.jsonl.gz --propose agent.workspace.json
  $ toolgate report tuesday.jsonl.gz --workspace agent.workspace.json --json
  $ toolgate report today.jsonl --calls | jq 'select(.result == "error")'

Exits with 0 when no call failed or is rejected, 1 when one did, and 2 for bad usage or input.`;

export function addReport(program: Command): void {
  program
    .command("report")
    .description("find what fails in logs, why, and what would have stopped it")
    .argument("<paths...>", "log files, gzipped or not, folders of them, or - for standard input")
    .option("--workspace <file>", "a workspace file, or tools in any format that lint reads")
    .option("--calls", "print a JSON line for each call, in place of the report")
    .option("--html <file>", "also write the report as one HTML file")
    .option("--propose <file>", "mine the changes that the logs support, and write a workspace with them")
    .option("--json", "print the report, or an error, as JSON")
    .addHelpText("after", HELP)
    .action(async (paths: string[], options: ReportOptions) =>
      (await import("./report.ts")).report(paths, options),
    );
}
