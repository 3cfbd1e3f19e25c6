import { existsSync, renameSync, rmSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { pruneLogs } from "../store/insights/deletion.ts";
import { type Location, openStore } from "../store/open.ts";
import { type Pruned, pruneRuns } from "../store/run-deletion.ts";
import { copySqlite, sqliteFileIn } from "../store/sqlite.ts";

export { describeLocation } from "../store/open.ts";

/** Deletes the conversations that ended more than `ageMs` ago. It starts no server, and takes up no run. */
export async function deleteOldRuns(
  location: Location,
  ageMs: number,
  dryRun: boolean,
): Promise<Pruned & { logs: number; endedBefore: string; dryRun: boolean }> {
  if (!location.databaseUrl) requireSqlite(location);
  const { db, readClock, close } = await openStore(location, { mustExist: true });
  try {
    const before = Math.max(0, Math.floor((await readClock()) - ageMs));
    const pruned = await pruneRuns(db, before, { dryRun });
    return {
      ...pruned,
      logs: await pruneLogs(db, before, { dryRun }),
      endedBefore: new Date(before).toISOString(),
      dryRun,
    };
  } finally {
    await close();
  }
}

/** Copies the SQLite database to a new file, which appears only once it is whole. */
export function backUp(location: Location, target: string): { file: string; bytes: number } {
  if (location.databaseUrl)
    throw new Error("DATABASE_URL is set, so the data is in PostgreSQL. Back it up with pg_dump.");
  requireSqlite(location);
  const file = resolve(target);
  if (existsSync(file)) throw new Error(`${file} exists already. Name a new file.`);
  const partial = `${file}.${process.pid}.partial`;
  try {
    copySqlite(location.dataDir, partial);
    renameSync(partial, file);
  } finally {
    rmSync(partial, { force: true });
  }
  return { file, bytes: statSync(file).size };
}

/** A mistyped directory must not pass for an empty database. */
function requireSqlite({ dataDir }: Location): void {
  if (!existsSync(sqliteFileIn(dataDir)))
    throw new Error(`There is no database in ${dataDir}. Name its directory with --data-dir.`);
}
