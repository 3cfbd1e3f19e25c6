import { type Command, InvalidArgumentError } from "commander";
import { plural } from "../base/text.ts";
import { readSettings } from "../server/settings.ts";
import { CliError } from "./errors.ts";
import { printReport } from "./terminal.ts";

type PruneOptions = { olderThan: number; dryRun?: boolean; dataDir?: string; json?: boolean };

const UNIT_MS: Record<string, number> = { s: 1_000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

const HELP = `
A conversation goes as a whole, once its last run is that old, and a log once
nothing has been added to it for that long. Runs that are running or waiting
stay, as do cases, batch scores and the audit log. Servers may keep running.
With DATABASE_URL set, it works on that database, and refuses --data-dir.

Examples:
  $ toolgate prune --older-than 30d --dry-run
  $ toolgate prune --older-than 12h --data-dir ./data --json`;

function parseAge(text: string): number {
  const [, count, unit = ""] = /^(\d{1,9})([a-z])$/.exec(text) ?? [];
  const unitMs = UNIT_MS[unit];
  if (!unitMs)
    throw new InvalidArgumentError("Use a whole number and s, m (minutes), h, d or w, such as 30d.");
  return Number(count) * unitMs;
}

export function addPrune(program: Command): void {
  program
    .command("prune")
    .description("delete old runs and logs")
    .requiredOption("--older-than <age>", "how long ago they must have ended: 90m, 12h, 30d, 8w", parseAge)
    .option("--dry-run", "count them, and delete nothing")
    .option("--data-dir <path>", "where the database is kept (default: .toolgate)")
    .option("--json", "print the counts, or an error, as JSON")
    .addHelpText("after", HELP)
    .action(prune);
}

async function prune({ olderThan, dryRun = false, dataDir, json }: PruneOptions): Promise<void> {
  const { deleteOldRuns, describeLocation } = await import("../server/upkeep.ts");
  const settings = readSettings(process.env, { dataDir });
  if (dataDir && settings.databaseUrl) {
    const message =
      "DATABASE_URL and --data-dir name different databases. Leave out the one that is not meant.";
    throw new CliError("invalid-usage", message);
  }
  const fields = await deleteOldRuns(settings, olderThan, dryRun);
  const what = `${plural(fields.runs, "run")} in ${plural(fields.conversations, "conversation")}`;
  const logs = fields.logs > 0 ? `, and ${plural(fields.logs, "log")} from before then` : "";
  const line = `${dryRun ? "Would delete" : "Deleted"} ${what} that ended before ${fields.endedBefore}${logs}, from ${describeLocation(settings)}.`;
  printReport({ ok: true, fields, warnings: [], lines: () => [[line]] }, { json });
}
