import type { ProxySettings } from "../contract/proxy.ts";
import type { Database } from "./tables.ts";

const DEFAULTS: ProxySettings = { mode: "observe", upstream: null, approvalWaitSeconds: 0 };

export type ProxyRow = { id: string; revision: number; proxy: ProxySettings };

/** The proxy settings of these workspaces, and with `orSetUp` of all whose settings were ever changed. */
export async function readProxies(
  db: Database,
  { ids, orSetUp = false }: { ids: readonly string[]; orSetUp?: boolean },
): Promise<ProxyRow[]> {
  const rows = await db
    .selectFrom("workspaces")
    .leftJoin("proxies", "proxies.workspace_id", "workspaces.id")
    .select(["id", "revision", "mode", "upstream", "approval_wait_seconds as approvalWaitSeconds"])
    .where((row) =>
      row.or([
        ...(ids.length > 0 ? [row("id", "in", ids)] : []),
        ...(orSetUp ? [row("mode", "is not", null)] : []),
      ]),
    )
    .execute();
  return rows.map(({ id, revision, mode, upstream, approvalWaitSeconds }) => ({
    id,
    revision,
    proxy:
      mode && upstream
        ? { mode, upstream: JSON.parse(upstream), approvalWaitSeconds: approvalWaitSeconds ?? 0 }
        : DEFAULTS,
  }));
}

/** Changes only what is given, so that two people's changes add up. */
export async function changeProxy(
  db: Database,
  workspaceId: string,
  { mode, upstream, approvalWaitSeconds }: Partial<ProxySettings>,
): Promise<void> {
  if (mode === undefined && upstream === undefined && approvalWaitSeconds === undefined) return;
  await db
    .insertInto("proxies")
    .values({
      workspace_id: workspaceId,
      mode: mode ?? DEFAULTS.mode,
      upstream: JSON.stringify(upstream ?? null),
      approval_wait_seconds: approvalWaitSeconds ?? DEFAULTS.approvalWaitSeconds,
    })
    .onConflict((conflict) =>
      conflict.column("workspace_id").doUpdateSet({
        mode,
        upstream: upstream === undefined ? undefined : JSON.stringify(upstream),
        approval_wait_seconds: approvalWaitSeconds,
      }),
    )
    .execute();
}

/** The workspace's runs that wait while a server holds them, which only proxied ones do. */
export async function heldRunIds(db: Database, workspaceId: string): Promise<string[]> {
  const rows = await db
    .selectFrom("runs")
    .select("id")
    .where("status", "=", "waiting")
    .where("workspace_id", "=", workspaceId)
    .where("lease_owner", "is not", null)
    .execute();
  return rows.map(({ id }) => id);
}
