import { stringifyExact } from "../base/json/exact.ts";
import type { RunSummary } from "../contract/replies.ts";
import type { RunRecord } from "../contract/run-file.ts";
import type { RunConfig } from "../workspace/schema.ts";
import { newId } from "./ids.ts";
import { requestKey, requestText } from "./requests.ts";
import { CONFIG_KEY, insertRuns, type NewRun, rowOf, summaryOf } from "./runs.ts";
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
    for (const records of conversations) {
      const place = { workspaceId, conversationId: newId("conv"), rerunOf: null };
      for (const [index, record] of records.entries()) {
        const previousId = (index > 0 && stored.at(-1)?.id) || null;
        const run: NewRun = { ...place, previousId, id: newId("run"), imported: true, ...contentsOf(record) };
        await insertRuns(transaction, [run]);
        stored.push(summaryOf(rowOf(run)));
      }
    }
    return stored;
  });
}

function contentsOf({ events, config, requests }: RunRecord): Pick<NewRun, "events" | "snapshots"> {
  const [start, ...rest] = events;
  if (start?.type !== "run-started" || rest.at(-1)?.type !== "run-ended")
    throw new Error("Only a run that has ended can be imported");
  const snapshots = new Map(requests.map(({ step, request }) => [requestKey(step), requestText(request)]));
  snapshots.set(CONFIG_KEY, stringifyExact({ ...config, files: {}, mcpServers: [] } satisfies RunConfig));
  return { events: [start, ...rest], snapshots };
}
