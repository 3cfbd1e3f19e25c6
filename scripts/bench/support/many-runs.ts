import { sql } from "kysely";
import type { TimedEvent } from "../../../lib/events/schema.ts";
import { insertImported } from "../../../lib/store/run-import.ts";
import { indexRuns } from "../../../lib/store/run-index.ts";
import type { Database } from "../../../lib/store/tables.ts";
import { CONFIG, callOf, ended, nameAt, recordOf, started, stepOf } from "./recorded.ts";
import { createWorkspace, type Server } from "./server.ts";

export const USUAL_RUNS = 1_000;
const TURNS = 5;

/** `busy` holds nearly every run. `quiet` holds 1 in 100, none with a rejection. */
export type History = { busy: string; quiet: string; conversationId: string };

/** Three in ten have a rejection, one in ten a real model, one in fifty failed, and one in 200 is a workflow. */
function eventsOf(place: number): TimedEvent[] {
  const start = started(`Please ${nameAt(place).replaceAll("_", " ")} for customer c${place} today`);
  if (place % 10 === 3) start.model = { provider: "openai", id: `model-${place % 3}` };
  if (place % 200 === 7) start.mode = "workflow";
  const end = place % 50 === 9 ? { ...ended(), status: "failed" as const } : ended();
  return [
    start,
    ...stepOf(1),
    ...callOf(1, "call", nameAt(place, place % 10 > 6)),
    ...stepOf(2, "Done."),
    end,
  ];
}

/** Stores 1,000 runs as an import would, and copies their rows, without the events, until there are `count`. */
export async function fillHistory(server: Server, count: number): Promise<History> {
  const { db } = server;
  const [busy, quiet] = [await createWorkspace(server, CONFIG), await createWorkspace(server, CONFIG)];
  let conversationId = "";
  for (let first = 0; first < USUAL_RUNS; first += TURNS) {
    const messages = Array.from({ length: TURNS }, (_, turn) => recordOf(eventsOf(first + turn)));
    const [run] = await insertImported(db, first % 500 === 0 ? quiet : busy, [messages]);
    conversationId = run?.conversationId ?? "";
  }
  await indexRuns(db);
  await db.transaction().execute(async (transaction) => {
    await copyRuns(transaction, count / USUAL_RUNS - 1);
    await fileUnderBatch(transaction, busy);
  });
  return { busy, quiet, conversationId };
}

/** A copy's id sorts before every real one, so the copies are the older runs. */
async function copyRuns(db: Database, copies: number): Promise<void> {
  await sql`create temporary table first_runs as select * from runs`.execute(db);
  await sql`create temporary table first_terms as select * from run_terms`.execute(db);
  await sql`create temporary table first_words as select * from run_words`.execute(db);
  for (let copy = 0; copy < copies; copy++) {
    const prefix = sql.lit(`run_00${String(copy).padStart(4, "0")}`);
    await sql`
      insert into runs (id, conversation_id, workspace_id, status, heading, last_seq, indexed_seq,
        calls, rejections, mocked, created_at, ended_at)
      select ${prefix} || substr(id, 5), ${prefix} || conversation_id, workspace_id, status, heading, last_seq,
        indexed_seq, calls, rejections, mocked, created_at, ended_at
      from first_runs`.execute(db);
    await sql`
      insert into run_terms (facet, value, run_id)
      select facet, value, ${prefix} || substr(run_id, 5) from first_terms`.execute(db);
    await sql`insert into run_words select ${prefix} || substr(run_id, 5), words from first_words`.execute(
      db,
    );
  }
}

/** One run in five came from Compare, and is hidden by default. */
async function fileUnderBatch(db: Database, workspaceId: string): Promise<void> {
  const batch = { id: "batch", workspace_id: workspaceId, created_at: 0, heading: "{}" };
  await db
    .insertInto("batches")
    .values({ ...batch, status: "completed" })
    .execute();
  await sql`
    insert into batch_cells (batch_id, position, state, run_id)
    select 'batch', row_number() over (order by id), 'scored', id from runs where heading like '%acme get%' or heading like '%acme search%'`.execute(
    db,
  );
}
