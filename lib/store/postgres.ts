import {
  type DataTypeNode,
  Kysely,
  PostgresDialect,
  type PostgresPool,
  type PostgresPoolClient,
  PostgresQueryCompiler,
  sql,
} from "kysely";
import pg from "pg";
import { migrate } from "./migrations.ts";
import type { Database, Store } from "./tables.ts";
import { DatabaseUnavailable } from "./unavailable.ts";

const CONNECTIONS = 10;
const CONNECT_TIMEOUT_MS = 15_000;
const RECORDING_TIMEOUT_MS = 10_000;

const SESSION_SETTINGS = [
  // Conditional writes count on seeing what was committed while they waited for a row.
  "set default_transaction_isolation = 'read committed'",
  // A machine that vanishes in a transaction would otherwise keep its rows locked for hours.
  "set idle_in_transaction_session_timeout = '60s'",
  // Compiling a query would take longer than any of ours runs.
  "set jit = off",
].join("; ");

/** The error codes of a connection that ended, a query that timed out, and a disk that is full, failing or read-only. */
const UNAVAILABLE = /^(?:08|53|57|58|25P03|25006|55P03)/;

const OWN_SCHEMA =
  "It has another program's tables, so create a schema for Toolgate and add ?options=-csearch_path%3DNAME to DATABASE_URL";

/** Connects to a database, and migrates it as needed. Any number of servers may do so at once. */
export async function openPostgres(url: string, mustExist: boolean): Promise<Store> {
  const [db, heartbeatDb] = [connect(url, CONNECTIONS), connect(url, 1)];
  const recordingDb = connect(url, 1, RECORDING_TIMEOUT_MS);
  const close = async (): Promise<void> => {
    await Promise.all([db.destroy(), heartbeatDb.destroy(), recordingDb.destroy()]);
  };
  try {
    const schema = await usableSchema(db);
    const before = await contentsOf(db, schema);
    if (mustExist && before !== "ours") throw new Error("it holds no data of Toolgate's");
    await migrate(db, schema).catch((error: unknown) => {
      throw before === "foreign" ? new Error(`${(error as Error).message}. ${OWN_SCHEMA}`) : error;
    });
    return { db, heartbeatDb, recordingDb, readClock: () => readClock(heartbeatDb), close };
  } catch (error) {
    await close();
    throw error;
  }
}

function connect(url: string, connections: number, timeoutMs?: number): Database {
  const settings = SESSION_SETTINGS + (timeoutMs ? `; set statement_timeout = ${timeoutMs}` : "");
  const pool = new pg.Pool({
    connectionString: url,
    max: connections,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: timeoutMs,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    fallback_application_name: "toolgate",
    // Unheard, a broken connection would end the process. The pool drops it, and a query on it rejects.
    onConnect: (client) => client.on("error", () => {}).query(settings),
  }).on("error", () => {});
  return new Kysely({ dialect: new Dialect({ pool: guarded(pool) }) });
}

async function readClock(db: Database): Promise<number> {
  const { rows } = await sql<{ now: string }>`select extract(epoch from clock_timestamp()) as now`.execute(
    db,
  );
  return Number(rows[0]?.now) * 1000;
}

async function usableSchema(db: Database): Promise<string> {
  const { schema, encoding } = await db
    .selectNoFrom([
      sql<string | null>`current_schema()`.as("schema"),
      sql<string>`current_setting('server_encoding')`.as("encoding"),
    ])
    .executeTakeFirstOrThrow();
  // SQL_ASCII keeps whatever bytes it is given.
  if (encoding !== "UTF8" && encoding !== "SQL_ASCII")
    throw new Error(`its encoding is ${encoding}, which cannot hold all text. Create it with UTF8`);
  if (!schema) throw new Error("no schema on its search_path exists");
  return schema;
}

async function contentsOf(db: Database, schema: string): Promise<"ours" | "foreign" | "nothing"> {
  const { rows } = await sql<{ name: string }>`
    select tablename as name from pg_tables where schemaname = ${schema} and tablename not like 'kysely_migration%'`.execute(
    db,
  );
  if (rows.some(({ name }) => name === "installed_samples")) return "ours";
  return rows.length > 0 ? "foreign" : "nothing";
}

/** Makes text behave as in SQLite, so that no query or migration has to know which database it is for. */
class Compiler extends PostgresQueryCompiler {
  /** Ids and search terms are ordered by their bytes, whatever the database's locale. */
  protected override visitDataType(node: DataTypeNode): void {
    super.visitDataType(node);
    if (node.dataType === "text" && this.parentNode?.kind === "ColumnDefinitionNode")
      this.append(' collate "C"');
  }

  /** PostgreSQL refuses NUL. No stored text has one, but an id that someone asks for may. */
  protected override addParameter(value: unknown): void {
    super.addParameter(typeof value === "string" ? value.replaceAll("\0", "\ufffd") : value);
  }
}

class Dialect extends PostgresDialect {
  override createQueryCompiler(): Compiler {
    return new Compiler();
  }
}

/** Tells a database that does not answer from a query that is wrong. */
function guarded(pool: pg.Pool): PostgresPool {
  return {
    end: () => pool.end(),
    async connect() {
      const client = await pool.connect().catch(unavailable);
      let isBroken = false;
      const query = (text: string, parameters: unknown[]) =>
        client.query(text, parameters).catch((error) => {
          if (error instanceof pg.DatabaseError && !UNAVAILABLE.test(error.code ?? "")) throw error;
          isBroken = true;
          return unavailable(error);
        });
      // The type also has cursors, which only streamed queries use.
      return { query, release: () => client.release(isBroken) } as unknown as PostgresPoolClient;
    },
  };
}

function unavailable(error: NodeJS.ErrnoException): never {
  // When a name has several addresses and all refuse, Node's error has a code and no message.
  throw new DatabaseUnavailable(error.message || error.code);
}
