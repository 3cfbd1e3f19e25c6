import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import pg from "pg";

/** Set by `npm run test:postgres` alone, so that `npm test` stays on SQLite whatever the environment holds. */
const SERVER = process.env.POSTGRES_UNDER_TEST;

async function administer(statement) {
  const client = new pg.Client(SERVER);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** An empty data directory and, when the tests are run on PostgreSQL, an empty database. */
export async function emptyLocation(databaseOptions = "") {
  const dataDir = mkdtempSync(join(tmpdir(), "toolgate-test-"));
  const name = `toolgate_test_${randomBytes(8).toString("hex")}`;
  if (SERVER) await administer(`create database ${name} ${databaseOptions}`);
  return {
    dataDir,
    databaseUrl: SERVER ? Object.assign(new URL(SERVER), { pathname: `/${name}` }).href : undefined,
    async remove() {
      rmSync(dataDir, { recursive: true, force: true });
      if (SERVER) await administer(`drop database ${name} with (force)`);
    },
  };
}

/** All the bytes in the data directory and all the rows in PostgreSQL, as text. */
export function textIn({ dataDir, databaseUrl }) {
  const files = readdirSync(dataDir).map((name) => readFileSync(join(dataDir, name), "latin1"));
  const dump = [fileURLToPath(new URL("dump.mjs", import.meta.url)), databaseUrl];
  return [...files, databaseUrl && execFileSync(process.execPath, dump, { maxBuffer: 2 ** 28 })].join();
}
