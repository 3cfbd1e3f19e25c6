"use client";

import { ArrowLeft, MessagesSquare, Square } from "lucide-react";
import { useParams } from "next/navigation";
import { hasEnded } from "@/lib/events/vocabulary.ts";
import { hrefIn } from "../data/current-workspace.ts";
import { type Run, useRun, useSteerRun } from "../data/runs.ts";
import { useWorkspaces } from "../data/workspaces.ts";
import { InspectorPanel, useInspector } from "../inspector/inspector-panel.tsx";
import { RunView } from "../timeline/run-view.tsx";
import { Button, ButtonLink } from "../ui/button.tsx";
import { formatMoment } from "../ui/format.ts";
import { ErrorNotice } from "../ui/notice.tsx";

/** One run on a page of its own, which needs nothing of its workspace. */
export function RunScreen() {
  const { id } = useParams<{ id: string }>();
  const run = useRun(id).data;
  const inspector = useInspector(id);
  const workspace = useWorkspaces().data?.find((each) => each.id === run?.workspaceId);
  const startedAt = run?.timeline.start?.at;

  return (
    <div className="flex min-h-0 flex-1">
      <div className="flex min-w-0 flex-1 flex-col">
        <div className="flex h-11 shrink-0 items-center gap-2 border-b bg-surface px-2">
          <ButtonLink small variant="ghost" icon={ArrowLeft} href={hrefIn(workspace?.id, "/runs")}>
            Runs
          </ButtonLink>
          <h1 className="mr-auto truncate font-semibold">
            Run{startedAt && <span className="font-normal text-muted"> · {formatMoment(startedAt)}</span>}
          </h1>
          {run && workspace && (
            <ButtonLink
              small
              icon={MessagesSquare}
              href={hrefIn(workspace.id, "/", { c: run.conversationId })}
            >
              Open conversation
            </ButtonLink>
          )}
        </div>
        <div className="relative min-h-0 flex-1 overflow-y-auto">
          <div className="mx-auto max-w-4xl px-4 py-5 sm:px-6">
            <RunView
              id={id}
              selection={inspector.selection}
              onInspect={inspector.open}
              actions={(shown) => <StopButton run={shown} />}
            />
          </div>
        </div>
      </div>
      <InspectorPanel {...inspector} />
    </div>
  );
}

function StopButton({ run }: { run: Run }) {
  const stop = useSteerRun(run.id, "stop");
  if (hasEnded(run.timeline.status)) return null;
  return (
    <>
      <ErrorNotice error={stop.error} />
      <Button small icon={Square} busy={stop.isPending} onClick={() => stop.mutate()}>
        Stop
      </Button>
    </>
  );
}
