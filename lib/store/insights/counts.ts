import { sql } from "kysely";
import { sum } from "../../base/collections.ts";
import { daysSpanned, HOURLY_DAYS, LISTED } from "../../insights/summarize.ts";
import { type Count, Tally } from "../../insights/tally.ts";
import { OUTCOME_NAMES } from "../../insights/vocabulary.ts";
import { insertGroups } from "../insert-groups.ts";
import type { Database } from "../tables.ts";
import { type CallRow, factsIn } from "./call-rows.ts";

const COLUMNS = ["calls", ...OUTCOME_NAMES] as const;
const ADDED = Object.fromEntries(
  COLUMNS.map((name) => [name, sql`${sql.ref(`call_counts.${name}`)} + ${sql.ref(`excluded.${name}`)}`]),
);

/** What a write does to a workspace's running counts, by which its first view takes no longer for more calls. */
export class CountChanges {
  /** Of real calls, and of simulated ones. */
  private readonly tallies = [new Tally(), new Tally()];

  conversation({ simulated }: { simulated: number }, times: number): void {
    this.tallies[simulated]?.addConversations(times);
  }

  calls(rows: readonly CallRow[], times: number): void {
    for (const row of rows) this.tallies[row.simulated]?.add(factsIn(row), times);
  }

  /** The transaction must hold the workspace's lock. */
  async save(transaction: Database, workspace_id: string): Promise<void> {
    const rows = this.tallies.flatMap((tally, simulated) =>
      tally.counts().map((count) => ({ workspace_id, simulated, ...count })),
    );
    for (const group of insertGroups(rows)) {
      await transaction
        .insertInto("call_counts")
        .values(group)
        .onConflict((conflict) =>
          conflict.columns(["workspace_id", "simulated", "facet", "value", "parameter"]).doUpdateSet(ADDED),
        )
        .execute();
    }
    if (rows.some(({ calls }) => calls < 0))
      await transaction
        .deleteFrom("call_counts")
        .where("workspace_id", "=", workspace_id)
        .where("calls", "=", 0)
        .execute();
  }
}

function countsOf(db: Database, workspaceId: string, simulated: boolean) {
  return db
    .selectFrom("call_counts")
    .select(["facet", "value", "parameter", ...COLUMNS])
    .where("workspace_id", "=", workspaceId)
    .where("simulated", "=", Number(simulated));
}

/** All that `summarize` needs. Hours and problems may be many, so only those that it will show are read. */
export async function readCounts(db: Database, workspaceId: string, simulated: boolean): Promise<Count[]> {
  const counts = countsOf(db, workspaceId, simulated);
  const problems = counts.where("facet", "=", "problem");
  const largest = problems
    .clearSelect()
    .select("value")
    .where("parameter", "=", "")
    .orderBy("calls", "desc")
    .orderBy("value")
    .limit(LISTED);
  const few = await counts
    .where("facet", "in", ["conversations", "source", "model", "tool", "parameter", "blamed", "day"])
    .execute();
  const isHourly = daysSpanned(few.filter(({ facet }) => facet === "day")) <= HOURLY_DAYS;
  return [
    ...few,
    ...(await problems.where("value", "in", largest).execute()),
    ...(isHourly ? await counts.where("facet", "=", "hour").execute() : []),
  ];
}

export async function countCalls(db: Database, workspaceId: string, simulated: boolean): Promise<number> {
  const sources = await countsOf(db, workspaceId, simulated).where("facet", "=", "source").execute();
  return sum(sources.map(({ calls }) => calls));
}
