import type { RunSummary } from "../contract/replies.ts";
import type { RunRecord } from "../contract/run-file.ts";
import { attemptsOf, countRejections } from "../events/attempts.ts";
import { timelineOf } from "../events/timeline.ts";
import type { RunConfig } from "../workspace/schema.ts";
import { newId } from "./ids.ts";
import { insertGroups } from "./insert-groups.ts";
import { CONFIG_KEY, headingOf, summaryOf } from "./runs.ts";
import { keepRequest, keepSnapshot } from "./snapshots.ts";
import type { Database } from "./tables.ts";
import { inTransaction } from "./transaction.ts";

/**
 * Stores conversations that happened elsewhere, all or none. Their runs are never open, so no lease, approval or
 * reply can take one up, and they do not pass through `appendEvents`, so a mission adds nothing to the audit log.
 */
export function insertImported(
  db: Database,
  workspaceId: string,
  conversations: readonly RunRecord[][],
): Promise<RunSummary[]> {
  return inTransaction(db, async (transaction) => {
    const stored: RunSummary[] = [];
    for (const runs of conversations) {
      const place = {
        workspace_id: workspaceId,
        conversation_id: newId("conv"),
        previous_id: null as string | null,
      };
      for (const run of runs) {
        const summary = await insertEnded(transaction, place, run);
        stored.push(summary);
        place.previous_id = summary.id;
      }
    }
    return stored;
  });
}

type Place = { workspace_id: string; conversation_id: string; previous_id: string | null };

async function insertEnded(
  transaction: Database,
  place: Place,
  { events, config, requests }: RunRecord,
): Promise<RunSummary> {
  const timeline = timelineOf(events);
  const { start, end } = timeline;
  if (!start || !end) throw new Error("Only a run that has ended can be imported");
  const attempts = attemptsOf(timeline);
  const id = newId("run");
  const row = await transaction
    .insertInto("runs")
    .values({
      id,
      ...place,
      status: end.status,
      heading: JSON.stringify({ ...headingOf(start), imported: true }),
      last_seq: events.length,
      calls: attempts.length,
      rejections: countRejections(timeline),
      mocked: attempts.filter(({ outcome }) => outcome?.mocked).length,
      created_at: start.at,
      ended_at: end.at,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  const rows = events.map((event, index) => ({ run_id: id, seq: index + 1, event: JSON.stringify(event) }));
  for (const group of insertGroups(rows)) {
    await transaction.insertInto("events").values(group).execute();
  }
  await keepSnapshot(transaction, id, CONFIG_KEY, {
    ...config,
    files: {},
    mcpServers: [],
  } satisfies RunConfig);
  for (const { step, request } of requests) await keepRequest(transaction, id, step, request);
  return summaryOf(row);
}
