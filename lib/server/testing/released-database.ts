import { readFileSync } from "node:fs";
import { join } from "node:path";
import Libsql from "libsql";
import pg from "pg";

export const releasedText = (name) => readFileSync(new URL(`released/${name}`, import.meta.url), "utf8");

export const releasedLines = (name) =>
  releasedText(name)
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

const ROWS = releasedLines("rows.jsonl");

export const releasedRows = (table) => ROWS.filter(([name]) => name === table).map(([, row]) => row);

/** An insert for each row. `placeholder` writes the nth parameter as the database's driver wants it. */
function inserts(placeholder, change) {
  return ROWS.map(([table, row]) => {
    const columns = Object.keys(row);
    return {
      text: `insert into ${table} ("${columns.join('", "')}") values (${columns.map((_, index) => placeholder(index + 1))})`,
      values: Object.values(change(table, structuredClone(row))).map((value) =>
        value !== null && typeof value === "object" ? JSON.stringify(value) : value,
      ),
    };
  });
}

/**
 * Fills the empty database of `useApp` as the release left it. None of today's migrations or queries takes part, so
 * the next request upgrades it as it would a user's. `statements` change it first, and `change` each row.
 */
export async function loadReleasedDatabase({ statements = [], change = (_table, row) => row } = {}) {
  const { DATABASE_URL, TOOLGATE_DATA_DIR } = process.env;
  if (DATABASE_URL) {
    const client = new pg.Client(DATABASE_URL);
    await client.connect();
    await client.query(releasedText("schema.postgres.sql"));
    for (const insert of inserts((number) => `$${number}`, change)) await client.query(insert);
    for (const statement of statements) await client.query(statement);
    await client.end();
  } else {
    const connection = new Libsql(join(TOOLGATE_DATA_DIR, "toolgate.db"));
    connection.exec(`begin; ${releasedText("schema.sqlite.sql")}`);
    for (const { text, values } of inserts(() => "?", change)) connection.prepare(text).run(values);
    for (const statement of statements) connection.exec(statement);
    connection.exec("commit");
    connection.close();
  }
}
