import { type Migration, Migrator } from "kysely";
import { workspacesAndRuns } from "./migrations/001-workspaces-and-runs.ts";
import { casesAndPolicyVersions } from "./migrations/002-cases-and-policy-versions.ts";
import { missionAudit } from "./migrations/003-mission-audit.ts";
import { batches } from "./migrations/004-batches.ts";
import { runSearch } from "./migrations/005-run-search.ts";
import { batchCellsByRun } from "./migrations/006-batch-cells-by-run.ts";
import { proxies } from "./migrations/008-proxies.ts";
import { servers } from "./migrations/009-servers.ts";
import { partsAndWords } from "./migrations/010-parts-and-words.ts";
import { sessions } from "./migrations/011-sessions.ts";
import { unspacedWords } from "./migrations/012-unspaced-words.ts";
import { blankCredentials } from "./migrations/013-blank-credentials.ts";
import { proxyApprovals } from "./migrations/014-proxy-approvals.ts";
import { insights } from "./migrations/015-insights.ts";
import { spans } from "./migrations/016-spans.ts";
import { embeddingsEndpoints } from "./migrations/017-embeddings-endpoints.ts";
import { lessons } from "./migrations/018-lessons.ts";
import { snapshotsByKey } from "./migrations/019-snapshots-by-key.ts";
import { repairedCalls } from "./migrations/020-repaired-calls.ts";
import { unapprovedCalls } from "./migrations/021-unapproved-calls.ts";
import type { Database } from "./tables.ts";

/** Applied in the order of their names. One that has been released is never changed. */
const MIGRATIONS: Record<string, Migration> = {
  "001-workspaces-and-runs": { up: workspacesAndRuns },
  "002-cases-and-policy-versions": { up: casesAndPolicyVersions },
  "003-mission-audit": { up: missionAudit },
  "004-batches": { up: batches },
  "005-run-search": { up: runSearch },
  "006-batch-cells-by-run": { up: batchCellsByRun },
  "008-proxies": { up: proxies },
  "009-servers": { up: servers },
  "010-parts-and-words": { up: partsAndWords },
  "011-sessions": { up: sessions },
  "012-unspaced-words": { up: unspacedWords },
  "013-blank-credentials": { up: blankCredentials },
  "014-proxy-approvals": { up: proxyApprovals },
  "015-insights": { up: insights },
  "016-spans": { up: spans },
  "017-embeddings-endpoints": { up: embeddingsEndpoints },
  "018-lessons": { up: lessons },
  "019-snapshots-by-key": { up: snapshotsByKey },
  "020-repaired-calls": { up: repairedCalls },
  "021-unapproved-calls": { up: unapprovedCalls },
};

/**
 * Gives the names of the migrations that it applied. Without its `schema`, Kysely would take the record of migrations
 * in any other for this one's.
 */
export async function migrate(db: Database, schema?: string): Promise<string[]> {
  const { error, results = [] } = await new Migrator({
    db,
    migrationTableSchema: schema,
    provider: { getMigrations: async () => MIGRATIONS },
  }).migrateToLatest();
  if (!error) return results.map(({ migrationName }) => migrationName);
  const isNewer = error instanceof Error && error.message.includes("is missing");
  throw isNewer ? new Error("it was written by a newer version of Toolgate") : error;
}
