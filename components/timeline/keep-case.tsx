import { BookmarkPlus } from "lucide-react";
import { lazy, Suspense, useMemo } from "react";
import type { Attempt } from "@/lib/events/timeline.ts";
import { casesFromRun } from "@/lib/tuning/cases/from-run.ts";
import { identityOf } from "@/lib/tuning/cases/merge.ts";
import { TRAITS } from "@/lib/tuning/lab/subjects.ts";
import { subjectOf } from "@/lib/workspace/case-subject.ts";
import type { Case } from "@/lib/workspace/cases.ts";
import { useAddCases, useKeptCase } from "../data/cases.ts";
import type { Run } from "../data/runs.ts";
import { useWorkspaces } from "../data/workspaces.ts";
import { Button } from "../ui/button.tsx";
import { ErrorNotice } from "../ui/notice.tsx";

const KeptCase = lazy(() => import("./kept-case.tsx"));

/** Keeps a wrong name, or each invented value, as a tuning case. It shows nothing for any other call, or once the workspace is gone. */
export function KeepCase({ run, attempt }: { run: Run; attempt: Attempt }) {
  const items = useMemo(() => {
    const cases = casesFromRun(run.id, run.timeline, attempt);
    return [...new Map(cases.map((item) => [identityOf(item), item]))];
  }, [run, attempt]);
  const hasWorkspace = useWorkspaces().data?.some(({ id }) => id === run.workspaceId);
  if (!hasWorkspace) return null;
  return items.map(([key, item]) => (
    <Keep key={key} workspaceId={run.workspaceId} item={item} isOneOfSeveral={items.length > 1} />
  ));
}

type KeepProps = { workspaceId: string; item: Case; isOneOfSeveral: boolean };

function Keep({ workspaceId, item, isOneOfSeveral }: KeepProps) {
  const { data: kept, isLoading } = useKeptCase(workspaceId, item);
  const add = useAddCases(workspaceId);
  return (
    <div className="flex min-h-7 min-w-0 flex-wrap items-center gap-x-2 gap-y-1.5">
      {isOneOfSeveral && <code className="max-w-48 truncate text-xs">{item.called}</code>}
      {kept ? (
        <Suspense>
          <KeptCase workspaceId={workspaceId} kept={kept} proposed={item.proposed} />
        </Suspense>
      ) : (
        <Button
          small
          icon={BookmarkPlus}
          title={`Save this ${TRAITS[subjectOf(item)].mistake}, to tune the suggestions on it`}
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
