import { describePostgres } from "./postgres-url.ts";
import { openSqlite } from "./sqlite.ts";
import type { Store } from "./tables.ts";

/** PostgreSQL when there is a `databaseUrl`, and otherwise SQLite in the data directory. */
export type Location = { dataDir: string; databaseUrl?: string };

/** Where the data is, in words that hold no password. It throws for a URL that cannot be used. */
export function describeLocation({ dataDir, databaseUrl }: Location): string {
  return databaseUrl ? describePostgres(databaseUrl) : dataDir;
}

/**
 * Opens and migrates the database. With `mustExist`, a PostgreSQL database that Toolgate has never used is refused
 * and left as it is. It rejects with a message for whoever runs the server.
 */
export async function openStore(location: Location, { mustExist = false } = {}): Promise<Store> {
  const place = describeLocation(location);
  try {
    if (location.databaseUrl)
      return await (await import("./postgres.ts")).openPostgres(location.databaseUrl, mustExist);
    const db = await openSqlite(location.dataDir);
    return {
      db,
      heartbeatDb: db,
      recordingDb: db,
      readClock: async () => Date.now(),
      close: () => db.destroy(),
    };
  } catch (error) {
    throw new Error(`The database in ${place} cannot be opened: ${(error as Error).message}`);
  }
}
