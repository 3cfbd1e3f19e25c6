import { sql } from "kysely";
import Libsql from "libsql";
import pg from "pg";
import { onTestFinished } from "vitest";
import { sqliteFileIn } from "../../../store/sqlite.ts";
import { relayTo } from "../../../store/testing/relay.ts";
import { sharedServices } from "../../open-services.ts";
import { restart } from "../../testing/app.ts";

/** Each prepares a kind of trouble, and gives the functions that begin and end it. */
const SQLITE_TROUBLES = {
  async locked() {
    const other = new Libsql(sqliteFileIn((await sharedServices()).settings.dataDir));
    onTestFinished(() => other.close());
    return [() => other.exec("begin immediate"), () => other.exec("commit")];
  },
  async full() {
    const { db } = await sharedServices();
    const limit = (pages) => sql`pragma max_page_count = ${sql.lit(pages)}`.execute(db);
    return [() => limit(1), () => limit(1_000_000)];
  },
};

async function behindRelay(trouble) {
  const relay = await relayTo(process.env.DATABASE_URL);
  await restart({ DATABASE_URL: relay.url });
  return [relay[trouble], relay.mend];
}

const POSTGRES_TROUBLES = {
  async locked() {
    await sharedServices();
    const other = new pg.Client(process.env.DATABASE_URL).on("error", () => {});
    await other.connect();
    onTestFinished(() => other.end());
    return [
      () => other.query("begin; lock table workspaces, proxies, runs, events, snapshots"),
      () => other.query("commit"),
    ];
  },
  down: () => behindRelay("cut"),
  hanging: () => behindRelay("stall"),
};

export const TROUBLES = process.env.POSTGRES_UNDER_TEST ? POSTGRES_TROUBLES : SQLITE_TROUBLES;
