import { useInfiniteQuery, useMutation, useQueryClient } from "@tanstack/react-query";
import clsx from "clsx";
import { ListTree, ShieldCheck, ShieldX } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import type { StoredCall } from "@/lib/insights/schema.ts";
import { MARKS, type Mark } from "@/lib/insights/vocabulary.ts";
import { api } from "../../data/api.ts";
import { hrefIn } from "../../data/current-workspace.ts";
import { Badge } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { formatMoment } from "../../ui/format.ts";
import { ErrorNotice } from "../../ui/notice.tsx";
import { QueryFallback } from "../../ui/query-fallback.tsx";
import { OUTCOME_LABELS } from "../labels.ts";
import { insightsKey } from "../queries.ts";
import { CallText, type Verdict } from "./call-text.tsx";

/** In a replay's list, its own verdict is the draft's. */
type ListedCall = StoredCall & { saved?: Verdict };

type Props = {
  workspaceId: string;
  /** All that the list depends on. */
  listKey: unknown[];
  load(after: string | undefined, signal: AbortSignal): Promise<{ calls: ListedCall[]; next: string | null }>;
};

export function CallList({ workspaceId, listKey, load }: Props) {
  const pages = useInfiniteQuery({
    queryKey: insightsKey(workspaceId, "calls", ...listKey),
    queryFn: ({ pageParam, signal }) => load(pageParam || undefined, signal),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next,
    // A list stands still while it is open, so that a call does not leave it by being marked.
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const calls = pages.data?.pages.flatMap((page) => page.calls);
  if (!calls) return <QueryFallback query={pages} label="Loading the calls" />;
  if (calls.length === 0 && !pages.hasNextPage)
    return <p className="p-8 text-center text-muted">There is no such call.</p>;
  return (
    <>
      {calls[0]?.saved && (
        <p className="border-b px-4 py-2 text-xs text-muted">A timeline does not show the draft's verdict.</p>
      )}
      <ol aria-label="Calls" className="divide-y">
        {calls.map((call) => (
          <CallItem key={call.id} workspaceId={workspaceId} call={call} />
        ))}
      </ol>
      <ErrorNotice error={pages.error} className="m-4" />
      {pages.hasNextPage && (
        <Button
          className="mb-4 self-center"
          busy={pages.isFetchingNextPage}
          onClick={() => pages.fetchNextPage()}
        >
          Show more calls
        </Button>
      )}
    </>
  );
}

const MARK_ICONS = { prevented: ShieldCheck, falseAlarm: ShieldX };

function CallItem({ workspaceId, call }: { workspaceId: string; call: ListedCall }) {
  const client = useQueryClient();
  const router = useRouter();
  const { id, model, at, result, rejection, repair, saved, recovered, repeated } = call;
  const open = useMutation({ mutationFn: () => api("POST", "/api/calls/{id}/run", { params: { id } }) });
  const marking = useMutation({
    scope: { id: `mark-${id}` },
    mutationFn: (mark: Mark | null) => api("PATCH", "/api/calls/{id}", { params: { id }, body: { mark } }),
    onSuccess: () => void client.invalidateQueries({ queryKey: insightsKey(workspaceId, "counts") }),
  });
  const [mark, setMark] = useState(call.mark);
  const hasFailed = result === "error";

  function openTimeline(): void {
    const insights = location.search.slice(1);
    open.mutate(undefined, {
      onSuccess: ({ runId, callId }) =>
        router.push(hrefIn(workspaceId, `/runs/${runId}`, { call: callId, insights })),
    });
  }

  return (
    <li className="flex flex-col gap-2 px-4 py-3">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-xs">
        {rejection && <Badge tone={hasFailed ? "ok" : "warn"}>{hasFailed ? "Caught" : "Blocked"}</Badge>}
        {repair && <Badge tone="ok">Repaired</Badge>}
        {!rejection && !repair && (
          <Badge tone={hasFailed ? "bad" : "neutral"}>{hasFailed ? "Still missed" : "Accepted"}</Badge>
        )}
        {recovered && <Badge>Recovered</Badge>}
        {repeated && <Badge>Repeated</Badge>}
        <code className="max-w-full truncate">{model}</code>
        {at !== null && <span className="text-muted">{formatMoment(at)}</span>}
        <Button
          small
          icon={ListTree}
          className="ml-auto"
          busy={open.isPending || open.isSuccess}
          onClick={openTimeline}
        >
          Timeline
        </Button>
      </div>
      <CallText call={call} saved={saved} />
      {rejection && !hasFailed && (
        <div className="flex flex-wrap items-center gap-1.5 text-xs">
          <span className="mr-1 text-muted">Is it right to stop this call?</span>
          {MARKS.map((each) => (
            <Button
              key={each}
              small
              icon={MARK_ICONS[each]}
              aria-pressed={mark === each}
              className={clsx(mark === each && "border-accent! bg-accent-soft! text-accent")}
              onClick={() =>
                marking.mutate(mark === each ? null : each, { onSuccess: (marked) => setMark(marked.mark) })
              }
            >
              {OUTCOME_LABELS[each]}
            </Button>
          ))}
        </div>
      )}
      <ErrorNotice error={open.error ?? marking.error} />
    </li>
  );
}
