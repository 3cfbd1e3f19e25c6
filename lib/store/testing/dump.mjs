// Prints every row of a PostgreSQL database.
import pg from "pg";

const client = new pg.Client(process.argv[2]);
await client.connect();
const tables = await client.query("select tablename from pg_tables where schemaname = current_schema()");
for (const { tablename } of tables.rows)
  console.log(JSON.stringify((await client.query(`select * from "${tablename}"`)).rows));
await client.end();
