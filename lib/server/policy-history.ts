import { isSame } from "../base/json/value.ts";
import type { ApplyPolicyRequest, PolicyVersion } from "../contract/cases.ts";
import type { StoredWorkspace } from "../contract/replies.ts";
import { appendVersion, findVersion, listVersions } from "../store/policy-history.ts";
import { hasWorkspace, withWorkspaceLocked } from "../store/workspace-lock.ts";
import type { Policy } from "../validator/schema.ts";
import { conflictMessage } from "../workspace/apply-edit.ts";
import { ApiError, notFound } from "./errors.ts";
import type { Services } from "./services.ts";
import { changeWorkspace, editWorkspace, getWorkspace } from "./workspaces.ts";

export async function getPolicyVersions(
  { db }: Services,
  id: string,
): Promise<{ versions: PolicyVersion[] }> {
  return (await hasWorkspace(db, id)) ? { versions: await listVersions(db, id) } : notFound("workspace", id);
}

export function applyPolicy(
  services: Services,
  id: string,
  { patch, base, note }: ApplyPolicyRequest,
): Promise<StoredWorkspace> {
  return recorded(services, id, { cause: "applied", note: note || undefined }, (locked) =>
    editWorkspace(locked, id, [{ type: "patch-policy", patch, base }]),
  );
}

export async function revertPolicy(
  services: Services,
  id: string,
  number: string,
  base?: Policy,
): Promise<StoredWorkspace> {
  const version = /^\d{1,9}$/.test(number) ? await findVersion(services.db, id, Number(number)) : undefined;
  const { policy } = version ?? notFound("policy version", number);
  return recorded(services, id, { cause: "reverted", note: `Back to version ${Number(number)}` }, (locked) =>
    changeWorkspace(locked, id, (workspace) => {
      if (base && !isSame(workspace.policy, base) && !isSame(workspace.policy, policy))
        throw new ApiError("edit-conflict", conflictMessage("The policy was"));
      return { ...workspace, policy };
    }),
  );
}

/** Makes a change of policy a version. The policy that it replaces becomes one first, unless it is the latest. */
async function recorded(
  services: Services,
  id: string,
  about: Pick<PolicyVersion, "cause" | "note">,
  change: (locked: Services) => Promise<StoredWorkspace>,
): Promise<StoredWorkspace> {
  const saved = await withWorkspaceLocked(services.db, id, async (db) => {
    const locked = { ...services, db };
    const { policy } = await getWorkspace(locked, id);
    if (!isSame(policy, (await findVersion(db, id))?.policy))
      await appendVersion(db, id, { cause: "replaced", policy });
    const workspace = await change(locked);
    await appendVersion(db, id, { ...about, policy: workspace.policy });
    return workspace;
  });
  return saved ?? notFound("workspace", id);
}
