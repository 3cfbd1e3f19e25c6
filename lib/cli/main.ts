#!/usr/bin/env node
import { Command, InvalidArgumentError, Option } from "commander";
import type { ServeOptions } from "./serve.ts";

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError("Use a number from 0 to 65535.");
  return Number(text);
}

const program = new Command("toolgate").description("Catch, explain and correct a model's wrong tool calls.");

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
  .addOption(new Option("--dev").hideHelp())
  .action(async (options: ServeOptions) => (await import("./serve.ts")).serve(options));

await program.parseAsync().catch((error: Error) => program.error(`error: ${error.message}`));
