"use client";

import { GraduationCap, MessagesSquare, Presentation, SearchX, Square } from "lucide-react";
import { useParams } from "next/navigation";
import { lazy, Suspense } from "react";
import { isObserved } from "@/lib/events/origin.ts";
import { hasEnded } from "@/lib/events/vocabulary.ts";
import { hasCode } from "../data/api.ts";
import { hrefIn } from "../data/current-workspace.ts";
import { type Run, useConversation, useRun, useStopRun } from "../data/runs.ts";
import { useUrlState } from "../data/use-url-state.ts";
import { useWorkspaces } from "../data/workspaces.ts";
import { InspectorPanel, useInspector } from "../inspector/inspector-panel.tsx";
import { leftOutOf } from "../run-view/rerun.ts";
import { RunView } from "../run-view/run-view.tsx";
import { ImportedBadge } from "../timeline/labels.tsx";
import { Button, ButtonLink } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { formatMoment } from "../ui/format.ts";
import { ErrorNotice } from "../ui/notice.tsx";
import { ScreenBar } from "../ui/screen-bar.tsx";
import { Section } from "../ui/section.tsx";
import { Loading } from "../ui/spinner.tsx";
import { DeleteButton, ExportMenu } from "./run-actions.tsx";
import { RunList } from "./run-list.tsx";
import { useLinkedCall } from "./use-linked-call.ts";

const ObservedView = lazy(() => import("./observed-view.tsx"));

/** One run on a page of its own, which needs nothing of its workspace. */
export function RunScreen() {
  const { id } = useParams<{ id: string }>();
  const { data: run, error } = useRun(id);
  const inspector = useInspector(id);
  const workspace = useWorkspaces().data?.find((each) => each.id === run?.workspaceId);
  const conversation = useConversation(run?.conversationId).data;
  const isImported = conversation?.[0]?.imported;
  const start = run?.timeline.start;
  const isForeign = isObserved(start);
  const list = hrefIn(workspace?.id, "/runs");
  /** The query of the view of Insights from which this run was opened. */
  const insights = useUrlState("insights");
  useLinkedCall(run);

  if (!run && hasCode(error, "not-found")) {
    return (
      <EmptyState
        icon={SearchX}
        title="There is no such run"
        action={<ButtonLink href={list}>See all runs</ButtonLink>}
      >
        It may have been deleted. Check the address, or pick one from the list.
      </EmptyState>
    );
  }
  return (
    <div className="flex min-h-0 flex-1">
      <div className="flex min-w-0 flex-1 flex-col">
        <ScreenBar
          back={
            insights ? { label: "Insights", href: `/insights?${insights}` } : { label: "Runs", href: list }
          }
          title={
            <>Run{start && <span className="font-normal text-muted"> · {formatMoment(start.at)}</span>}</>
          }
          beside={isImported && <ImportedBadge />}
        >
          {run && conversation && (
            <>
              {workspace && !isImported && !start?.proxy && (
                <ButtonLink
                  small
                  icon={MessagesSquare}
                  href={hrefIn(workspace.id, "/", { c: run.conversationId })}
                >
                  Open conversation
                </ButtonLink>
              )}
              <ButtonLink small icon={Presentation} href={hrefIn(workspace?.id, `/runs/${id}/replay`)}>
                Replay
              </ButtonLink>
              {hasEnded(run.timeline.status) && (
                <ButtonLink small icon={GraduationCap} href={hrefIn(workspace?.id, `/runs/${id}/lesson`)}>
                  Make a lesson
                </ButtonLink>
              )}
              <ExportMenu
                runId={id}
                hasOtherTurns={conversation.length > 1 || Boolean(isImported || start?.proxy)}
              />
              <DeleteButton runId={id} conversation={conversation} afterwards={list} />
            </>
          )}
        </ScreenBar>
        <div className="relative min-h-0 flex-1 overflow-y-auto">
          <div className="mx-auto flex max-w-4xl flex-col gap-5 px-4 py-5 sm:px-6">
            {run && start && isForeign ? (
              <Suspense fallback={<Loading label="Loading the run" />}>
                <ObservedView
                  run={run}
                  start={start}
                  selectedKey={inspector.selection?.rowKey}
                  actions={<StopButton run={run} />}
                />
              </Suspense>
            ) : (
              <RunView
                id={id}
                selection={inspector.selection}
                onInspect={inspector.open}
                actions={(shown) => <StopButton run={shown} />}
              />
            )}
            {conversation && conversation.length > 1 && (
              <Section title="Also in this conversation">
                <RunList
                  runs={conversation.filter((each) => each.id !== id)}
                  showsWorkspace={false}
                  leftOut={leftOutOf(conversation)}
                />
              </Section>
            )}
          </div>
        </div>
      </div>
      {!isForeign && <InspectorPanel {...inspector} />}
    </div>
  );
}

function StopButton({ run }: { run: Run }) {
  const stop = useStopRun();
  if (hasEnded(run.timeline.status)) return null;
  return (
    <>
      <ErrorNotice error={stop.error} />
      <Button small icon={Square} busy={stop.isPending} onClick={() => stop.mutate(run.id)}>
        Stop
      </Button>
    </>
  );
}
