import type { ProxySettings } from "../contract/proxy.ts";
import type { Database } from "./tables.ts";

const DEFAULTS: ProxySettings = { mode: "observe", upstream: null };

export async function readProxy(db: Database, workspaceId: string): Promise<ProxySettings> {
  const row = await db
    .selectFrom("proxies")
    .selectAll()
    .where("workspace_id", "=", workspaceId)
    .executeTakeFirst();
  return row ? { mode: row.mode, upstream: JSON.parse(row.upstream) } : DEFAULTS;
}

/** Changes only what is given, so that two people's changes add up. */
export async function changeProxy(
  db: Database,
  workspaceId: string,
  { mode, upstream }: Partial<ProxySettings>,
): Promise<void> {
  if (mode === undefined && upstream === undefined) return;
  await db
    .insertInto("proxies")
    .values({
      workspace_id: workspaceId,
      mode: mode ?? DEFAULTS.mode,
      upstream: JSON.stringify(upstream ?? null),
    })
    .onConflict((conflict) =>
      conflict
        .column("workspace_id")
        .doUpdateSet({ mode, upstream: upstream === undefined ? undefined : JSON.stringify(upstream) }),
    )
    .execute();
}
