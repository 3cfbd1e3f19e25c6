import { useQuery, useQueryClient } from "@tanstack/react-query";
import type { ApplyPolicyRequest } from "@/lib/contract/cases.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { api } from "./api.ts";
import { useWorkspaceRequest, workspaceKey } from "./workspaces.ts";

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
export function useApplyPolicy(workspaceId: string) {
  return useNewVersion((body: ApplyPolicyRequest) =>
    api("POST", "/api/workspaces/{id}/policy-versions", { params: { id: workspaceId }, body }),
  );
}

/** Puts the policy of a version back in force, as a new version. */
export function useRevertPolicy(workspaceId: string) {
  return useNewVersion((number: number) =>
    api("POST", "/api/workspaces/{id}/policy-versions/{number}/revert", {
      params: { id: workspaceId, number },
    }),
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
