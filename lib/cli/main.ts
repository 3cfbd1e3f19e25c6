#!/usr/bin/env node
import { createRequire } from "node:module";
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import type { ErrorReply } from "../contract/replies.ts";
import { addBackup } from "./backup.ts";
import { addCheck } from "./check/command.ts";
import { CliError, EXIT } from "./errors.ts";
import { addEval } from "./eval/command.ts";
import { addImport } from "./import.ts";
import { addLint } from "./lint/command.ts";
import { addPrune } from "./prune.ts";
import { addReport } from "./report/command.ts";
import type { ServeOptions } from "./serve.ts";
import { escapeControls, printJson } from "./terminal.ts";

const HELP = `
Exit codes:
  0  all is well
  1  there are findings: lint problems, failed or rejected calls, or a limit not met
  2  the command line or an input cannot be used

Run "toolgate help COMMAND" for a command's options and examples.`;

const SERVE_HELP = `
Examples:
  $ toolgate serve
  $ toolgate serve --port 0 --data-dir ./data --json
  $ TOOLGATE_TOKEN=... toolgate serve --host 0.0.0.0`;

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError("Use a number from 0 to 65535.");
  return Number(text);
}

// Each command loads its work when it runs, so that none waits for another's dependencies.
const program = new Command("toolgate")
  .description("Catch, explain and correct a model's wrong tool calls.")
  .version(createRequire(import.meta.url)("../../package.json").version, "-v, --version", "print the version")
  .addHelpText("after", HELP)
  .configureOutput({ outputError() {} })
  .exitOverride();

program
  .command("serve")
  .description("serve the playground and its API")
  .addOption(
    new Option("--port <number>", "the port; 0 picks a free one")
      .default(3000)
      .env("PORT")
      .argParser(parsePort),
  )
  .option("--host <address>", "the address to listen on; any but loopback needs TOOLGATE_TOKEN", "127.0.0.1")
  .option("--data-dir <path>", "where the database is kept (default: .toolgate)")
  .option("--mcp-config <path>", "the file that names MCP servers (default: mcp.json in the data directory)")
  .option("--json", "print the address, or an error, as JSON")
  .addOption(new Option("--dev").hideHelp())
  .addHelpText("after", SERVE_HELP)
  .action(async (options: ServeOptions) => (await import("./serve.ts")).serve(options));

addLint(program);
addCheck(program);
addEval(program);
addReport(program);
addImport(program);
addPrune(program);
addBackup(program);

function describe(error: Error): ErrorReply["error"] {
  if (!(error instanceof CommanderError))
    return { code: error instanceof CliError ? error.code : "failed", message: error.message };
  const command = program.commands.find((each) => each.name() === program.args[0]);
  const cause = error.message.replace(/^error: /, "").replace(/\.?(?:\n\((.*)\))?$/, ". $1");
  const advice = `See "toolgate ${command ? `${command.name()} ` : ""}--help".`;
  return { code: "invalid-usage", message: `${cause.trimEnd()} ${advice}` };
}

// A reader that has seen enough, such as `head`, closes the pipe. The exit code still tells the outcome.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    process.stderr.write(`error: The output cannot be written: ${error.message}\n`);
    process.exit(EXIT.unusable);
  });
}

await program.parseAsync().catch((error: Error) => {
  if (error instanceof CommanderError && error.exitCode === 0) return;
  const isHelpShown = error instanceof CommanderError && error.code === "commander.help";
  // Parsing may be what failed, so look for --json in the raw arguments.
  if (process.argv.includes("--json")) printJson({ error: describe(error) });
  else if (!isHelpShown) process.stderr.write(`error: ${escapeControls(describe(error).message)}\n`);
  // A server that failed to start may still hold its database open.
  process.stdout.write("", () => process.stderr.write("", () => process.exit(EXIT.unusable)));
});
