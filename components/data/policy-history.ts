import { useQuery, useQueryClient } from "@tanstack/react-query";
import type { ApplyPolicyRequest, PolicyVersion } from "@/lib/contract/cases.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import type { Policy } from "@/lib/validator/schema.ts";
import { policyAfter } from "@/lib/workspace/apply-edit.ts";
import { mapMerged, patchBetween } from "@/lib/workspace/merge.ts";
import { api } from "./api.ts";
import { saveMerging } from "./save.ts";
import { reloadWorkspace, useWorkspaceRequest, workspaceKey } from "./workspaces.ts";

const keyOf = (workspaceId: string) => ["policy-versions", workspaceId];

/** Newest first. */
export function usePolicyVersions(workspaceId: string) {
  return useQuery({
    queryKey: keyOf(workspaceId),
    queryFn: async () =>
      (await api("GET", "/api/workspaces/{id}/policy-versions", { params: { id: workspaceId } })).versions,
    staleTime: 0,
  });
}

/** Saves a merge patch of the policy as a new version. */
export function useApplyPolicy(id: string) {
  const client = useQueryClient();
  return useNewVersion((request: Required<ApplyPolicyRequest>) =>
    saveMerging(
      request,
      (body) => api("POST", "/api/workspaces/{id}/policy-versions", { params: { id }, body }),
      async (body) => {
        const latest = await reloadWorkspace(client, id);
        const merged = policyAfter(latest, { type: "patch-policy", ...body });
        const base = latest.policy;
        return mapMerged(merged, (policy) => ({ ...body, base, patch: patchBetween(base, policy) }));
      },
    ),
  );
}

/** Puts the policy of a version back in force, as a new version. */
export function useRevertPolicy(id: string) {
  const client = useQueryClient();
  return useNewVersion(({ version: { number }, base }: { version: PolicyVersion; base: Policy }) =>
    saveMerging<{ base: Policy } | undefined, StoredWorkspace>(
      { base },
      (body) =>
        body
          ? api("POST", "/api/workspaces/{id}/policy-versions/{number}/revert", {
              params: { id, number },
              body,
            })
          : reloadWorkspace(client, id),
      async () => {
        const latest = (await reloadWorkspace(client, id)).policy;
        // A revert replaces the whole policy, so any change since is a conflict.
        const conflicts = [{ path: ["policy"], theirs: latest }];
        return { mine: { base: latest }, theirs: undefined, conflicts };
      },
    ),
  );
}

function useNewVersion<Input>(send: (input: Input) => Promise<StoredWorkspace>) {
  const client = useQueryClient();
  return useWorkspaceRequest(async (input: Input) => {
    const saved = await send(input);
    const queryKey = workspaceKey(saved.id);
    await client.cancelQueries({ queryKey });
    await client.invalidateQueries({ queryKey: keyOf(saved.id) });
    client.setQueryData(queryKey, saved);
    return saved;
  });
}
