import type { Command } from "commander";
import { plural } from "../base/text.ts";
import { readSettings } from "../server/settings.ts";
import { printReport } from "./terminal.ts";

const HELP = `
The server may keep running. To restore, put the file in an empty directory as
toolgate.db, and serve that with --data-dir. For PostgreSQL, use pg_dump.

Example:
  $ toolgate backup backups/monday.db`;

export function addBackup(program: Command): void {
  program
    .command("backup")
    .description("copy the SQLite database to a file")
    .argument("<file>", "the file to write, which must not exist")
    .option("--data-dir <path>", "where the database is kept (default: .toolgate)")
    .option("--json", "print the file and its size, or an error, as JSON")
    .addHelpText("after", HELP)
    .action(backup);
}

async function backup(file: string, { dataDir, json }: { dataDir?: string; json?: boolean }): Promise<void> {
  const { backUp } = await import("../server/upkeep.ts");
  const fields = backUp(readSettings(process.env, { dataDir }), file);
  const line = `Wrote ${plural(fields.bytes, "byte")} to ${fields.file}`;
  printReport({ ok: true, fields, warnings: [], lines: () => [[line]] }, { json });
}
