import { BookmarkPlus } from "lucide-react";
import { lazy, Suspense, useMemo } from "react";
import type { Attempt } from "@/lib/events/timeline.ts";
import { caseFromRun } from "@/lib/tuning/cases/from-run.ts";
import type { Case } from "@/lib/workspace/cases.ts";
import { useAddCases, useKeptCase } from "../data/cases.ts";
import type { Run } from "../data/runs.ts";
import { useWorkspaces } from "../data/workspaces.ts";
import { Button } from "../ui/button.tsx";
import { ErrorNotice } from "../ui/notice.tsx";

const KeptCase = lazy(() => import("./kept-case.tsx"));

/** Keeps a name rejection as a tuning case. It shows nothing for any other call, or once the workspace is gone. */
export function KeepCase({ run, attempt }: { run: Run; attempt: Attempt }) {
  const item = useMemo(() => caseFromRun(run.id, run.timeline, attempt), [run, attempt]);
  const hasWorkspace = useWorkspaces().data?.some(({ id }) => id === run.workspaceId);
  return item && hasWorkspace ? <Keep workspaceId={run.workspaceId} item={item} /> : null;
}

function Keep({ workspaceId, item }: { workspaceId: string; item: Case }) {
  const { data: kept, isLoading } = useKeptCase(workspaceId, item);
  const add = useAddCases(workspaceId);
  return (
    <div className="flex min-h-7 min-w-0 flex-wrap items-center gap-x-2 gap-y-1.5">
      {kept ? (
        <Suspense>
          <KeptCase workspaceId={workspaceId} kept={kept} proposed={item.proposed} />
        </Suspense>
      ) : (
        <Button
          small
          icon={BookmarkPlus}
          title="Save this wrong name, to tune the suggestions on it"
          disabled={isLoading}
          busy={add.isPending}
          onClick={() => add.mutate({ cases: [item] })}
        >
          Keep as a case
        </Button>
      )}
      <ErrorNotice error={add.error} className="w-full" />
    </div>
  );
}
