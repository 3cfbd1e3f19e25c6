import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import type { Attempt } from "@/lib/events/timeline.ts";
import { resolvePolicy } from "@/lib/validator/policy.ts";
import { api } from "../data/api.ts";
import type { Run } from "../data/runs.ts";
import { useWorkspace } from "../data/workspaces.ts";
import { type CallDraft, CallFields } from "../timeline/call-fields.tsx";
import { VerdictView } from "../timeline/verdict-view.tsx";
import { QueryFallback } from "../ui/query-fallback.tsx";

type Props = { run: Run; attempt: Attempt };

/** A past call that can be edited. It is judged as you type, under the workspace as it is now. */
export function RecheckTab(props: Props) {
  const workspace = useWorkspace(props.run.workspaceId);
  return workspace.data ? (
    <Recheck {...props} workspace={workspace.data} />
  ) : (
    <QueryFallback query={workspace} label="Loading the workspace" />
  );
}

function Recheck({ run, attempt: { proposed }, workspace }: Props & { workspace: StoredWorkspace }) {
  const [call, setCall] = useState<CallDraft>({ name: proposed.name, arguments: proposed.arguments });
  const check = useQuery({
    queryKey: ["recheck", run.id, proposed.step, workspace.revision, call],
    queryFn: async ({ signal }) => ({
      called: call.name,
      judgement: await api("POST", "/api/runs/{id}/steps/{step}/check", {
        params: { id: run.id, step: proposed.step },
        body: { call },
        signal,
      }),
    }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (
    <>
      <p className="text-xs text-muted">
        Checked as you type, at this point of the conversation, under today's catalog, rules and policy.
        Nothing runs.
      </p>
      <CallFields call={call} toolNames={workspace.tools.map(({ name }) => name)} onChange={setCall} />
      {check.data ? (
        <VerdictView
          {...check.data}
          gates={resolvePolicy(workspace.policy).gates}
          site={{ run, step: proposed.step }}
        />
      ) : (
        <QueryFallback query={check} label="Checking" />
      )}
    </>
  );
}
