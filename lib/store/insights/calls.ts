import { setImmediate } from "node:timers/promises";
import { sql } from "kysely";
import type { CallsQuery, InsightsFilter } from "../../contract/insights.ts";
import { BIT } from "../../insights/outcomes.ts";
import type { CallSummary, StoredCall } from "../../insights/schema.ts";
import { type Count, HOUR_MS, Tally } from "../../insights/tally.ts";
import type { Mark } from "../../insights/vocabulary.ts";
import type { Database } from "../tables.ts";
import { withWorkspaceLocked } from "../workspace-lock.ts";
import {
  type CallKey,
  type CallRow,
  callKeyIn,
  factsIn,
  idOfCall,
  storedCallOf,
  withMark,
} from "./call-rows.ts";
import { CountChanges } from "./counts.ts";

/** SQLite answers on the thread that serves requests, so no query looks at more calls than about this. */
const CALLS_PER_TURN = 10_000;

type Filter = InsightsFilter & Pick<CallsQuery, "outcome">;

const callsOf = (db: Database, workspaceId: string) =>
  db.selectFrom("logged_calls").where("workspace_id", "=", workspaceId);

export function matching(db: Database, workspaceId: string, filter: Filter) {
  const { simulated, source, log, model, tool, problem, parameter, from, to, outcome } = filter;
  let calls = callsOf(db, workspaceId).where("simulated", "=", simulated ? 1 : 0);
  for (const [column, value] of [
    ["source", source],
    ["log_id", log],
    ["model", model],
    ["tool", tool],
    ["problem", problem],
  ] as const)
    if (value !== undefined) calls = calls.where(column, "=", value);
  if (from !== undefined) calls = calls.where("at", ">=", from);
  if (to !== undefined) calls = calls.where("at", "<", to);
  // In SQLite, `like` would ignore case.
  const holds = (column: string, text: string) =>
    sql<boolean>`replace(${sql.ref(column)}, ${text}, '') <> ${sql.ref(column)}`;
  if (parameter !== undefined) calls = calls.where(holds("parameters", JSON.stringify(parameter)));
  // In a problem's id, only the parameter stands between a text and the gate.
  if (outcome === "blamed") return calls.where(holds("problem", `",${JSON.stringify(parameter ?? "")},`));
  return outcome ? calls.where(sql<boolean>`(outcomes & ${BIT[outcome]}) > 0`) : calls;
}

/** Narrows a query to one stretch of a workspace's calls after another, the latest first. Each has whole conversations. */
async function* stretchesOf(
  db: Database,
  workspaceId: string,
  calls: ReturnType<typeof callsOf>,
  latest?: string,
) {
  for (let last = latest; ; ) {
    const upTo = (query: typeof calls) =>
      last === undefined ? query : query.where("conversation_id", last === latest ? "<=" : "<", last);
    const first = await upTo(callsOf(db, workspaceId))
      .select("conversation_id")
      .orderBy("conversation_id", "desc")
      .limit(1)
      .offset(CALLS_PER_TURN)
      .executeTakeFirst();
    yield { calls: upTo(calls).where("conversation_id", ">=", first?.conversation_id ?? "") };
    if (!first) return;
    [last, latest] = [first.conversation_id, undefined];
    await setImmediate();
  }
}

/** Counts the calls that match, where the running counts cannot say. */
export async function countMatching(db: Database, workspaceId: string, filter: Filter): Promise<Count[]> {
  const tally = new Tally();
  const hour = sql<number | null>`floor(at / ${sql.lit(HOUR_MS)}) * ${sql.lit(HOUR_MS)}`;
  const columns = ["source", "model", "tool", "parameters", "problem", "outcomes"] as const;
  for await (const { calls } of stretchesOf(db, workspaceId, matching(db, workspaceId, filter))) {
    const groups = await calls
      .select(({ fn }) => [...columns, hour.as("hour"), fn.countAll().as("times")])
      .groupBy([...columns, hour])
      .execute();
    if (groups.length === 0) continue;
    for (const group of groups) tally.add(factsIn({ ...group, at: group.hour }), Number(group.times));
    const { conversations } = await calls
      .select(({ fn }) => fn.count("conversation_id").distinct().as("conversations"))
      .executeTakeFirstOrThrow();
    tally.addConversations(Number(conversations));
  }
  return tally.counts();
}

/** The calls that match, those of the conversation that came last first. */
export async function findCalls(db: Database, workspaceId: string, query: CallsQuery): Promise<CallRow[]> {
  const after = callKeyIn(query.after ?? "");
  const all = matching(db, workspaceId, query).$if(after !== undefined, (calls) =>
    calls.where(precedes(after as CallKey)),
  );
  const rows: CallRow[] = [];
  for await (const { calls } of stretchesOf(db, workspaceId, all, after?.conversation_id)) {
    rows.push(
      ...(await latestFirst(calls)
        .limit(query.limit - rows.length)
        .execute()),
    );
    if (rows.length === query.limit) break;
  }
  return rows;
}

const latestFirst = (calls: ReturnType<typeof callsOf>) =>
  calls.selectAll().orderBy("conversation_id", "desc").orderBy("position", "desc");

export const precedes = ({ conversation_id, position }: CallKey, table = "logged_calls") =>
  sql<boolean>`(${sql.table(table)}.conversation_id, ${sql.table(table)}.position) < (${conversation_id}, ${position})`;

/** One more row than `limit` shows that there is another page. */
export function pageOf<Row extends CallKey>(
  rows: Row[],
  limit: number,
): { rows: Row[]; next: string | null } {
  return { rows: rows.slice(0, limit), next: rows.length > limit ? idOfCall(rows[limit - 1] as Row) : null };
}

export async function exampleOf(
  db: Database,
  workspaceId: string,
  filter: Filter,
): Promise<CallSummary | undefined> {
  const row = await latestFirst(matching(db, workspaceId, filter))
    .limit(1)
    .executeTakeFirst();
  if (!row) return undefined;
  const { model, tool, at, summary } = row;
  return { ...JSON.parse(summary), model, tool, at };
}

export function markCall(db: Database, place: CallKey, mark: Mark | null): Promise<StoredCall | undefined> {
  return withWorkspaceLocked(db, place.workspace_id, async (transaction) => {
    const row = await transaction
      .selectFrom("logged_calls")
      .selectAll()
      .where((call) => call.and(place))
      .executeTakeFirst();
    if (!row) return undefined;
    const marked = withMark(row, mark);
    await transaction
      .updateTable("logged_calls")
      .set({ mark, outcomes: marked.outcomes })
      .where((call) => call.and(place))
      .execute();
    const changes = new CountChanges();
    changes.calls([row], -1);
    changes.calls([marked], 1);
    await changes.save(transaction, place.workspace_id);
    return storedCallOf(marked);
  });
}
