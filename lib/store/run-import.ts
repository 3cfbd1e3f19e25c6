import { parseExact, stringifyExact } from "../base/json/exact.ts";
import type { RunSummary } from "../contract/replies.ts";
import type { RunRecord } from "../contract/run-file.ts";
import type { RunConfig } from "../workspace/schema.ts";
import { withoutCredentials, withoutEchoes } from "./credentials.ts";
import { newId } from "./ids.ts";
import { requestKey, requestText } from "./requests.ts";
import { CONFIG_KEY, insertRuns, type NewRun, rowOf, summaryOf } from "./runs.ts";
import type { Database } from "./tables.ts";
import { inTransaction } from "./transaction.ts";

/**
 * Stores conversations that happened elsewhere, all or none. Their runs are never open, so no lease, approval or
 * reply can take one up, and they do not pass through `appendEvents`, so a mission adds nothing to the audit log.
 */
export async function insertImported(
  db: Database,
  workspaceId: string,
  conversations: readonly RunRecord[][],
): Promise<RunSummary[]> {
  // The runs of a transcript share one catalog, which may be large, so each is written out once.
  const texts = new Map<unknown, string>();
  const runs = conversations.flatMap((records) => {
    const place = { workspaceId, conversationId: newId("conv"), rerunOf: null };
    const ids = records.map(() => newId("run"));
    return records.map((record, index): NewRun => {
      const { config } = record;
      const text =
        texts.get(config) ?? stringifyExact({ ...config, files: {}, mcpServers: [] } satisfies RunConfig);
      texts.set(config, text);
      return {
        ...place,
        id: ids[index] as string,
        previousId: ids[index - 1] ?? null,
        imported: true,
        ...contentsOf(record, text),
      };
    });
  });
  await inTransaction(db, (transaction) => insertRuns(transaction, runs));
  return runs.map((run) => summaryOf(rowOf(run)));
}

function contentsOf({ events, requests }: RunRecord, config: string): Pick<NewRun, "events" | "snapshots"> {
  // A file from version 0.1.0 may hold a key.
  const secrets = requests.flatMap(
    ({ request }) => withoutCredentials(stringifyExact(request.http?.body ?? {})).secrets,
  );
  const [start, ...rest]: RunRecord["events"] =
    secrets.length > 0
      ? events.map((event) => parseExact(withoutEchoes(stringifyExact(event), secrets)))
      : events;
  if (start?.type !== "run-started" || rest.at(-1)?.type !== "run-ended")
    throw new Error("Only a run that has ended can be imported");
  const snapshots = new Map(requests.map(({ step, request }) => [requestKey(step), requestText(request)]));
  snapshots.set(CONFIG_KEY, config);
  return { events: [start, ...rest], snapshots };
}
