import type { ProxyChange } from "../../contract/proxy.ts";
import { changeProxy, readProxies } from "../../store/proxies.ts";
import type { Database } from "../../store/tables.ts";
import { withWorkspaceLocked } from "../../store/workspace-lock.ts";
import { conflictMessage } from "../../workspace/apply-edit.ts";
import { mergeChanges } from "../../workspace/merge.ts";
import { ApiError, notFound } from "../errors.ts";

/** Saves a change of the proxy's settings, unless one that it changes is no longer as in its `base`. */
export async function saveSettings(
  db: Database,
  workspaceId: string,
  { base, ...changes }: ProxyChange,
): Promise<void> {
  await withWorkspaceLocked(db, workspaceId, async (locked) => {
    const [row] = await readProxies(locked, { ids: [workspaceId] });
    const { proxy } = row ?? notFound("workspace", workspaceId);
    const { mine, conflicts } = mergeChanges(base, changes, proxy);
    if (conflicts.length > 0)
      throw new ApiError("edit-conflict", conflictMessage("The proxy's settings were"));
    await changeProxy(locked, workspaceId, mine);
  });
}
