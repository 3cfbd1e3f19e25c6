import { type ReactNode, Suspense, useEffect } from "react";
import { type Run, useConversation, useFollowRun, useRun } from "../data/runs.ts";
import { MODE_LOOKS } from "../modes/modes.ts";
import type { TimelineProps } from "../timeline/timeline-rows.tsx";
import { Disclosure } from "../ui/disclosure.tsx";
import { loadMarkdown } from "../ui/markdown.tsx";
import { Notice } from "../ui/notice.tsx";
import { QueryFallback } from "../ui/query-fallback.tsx";
import { Loading } from "../ui/spinner.tsx";
import { leftOutOf } from "./rerun.ts";
import { RunFooter } from "./run-footer.tsx";
import { RunHeader } from "./run-header.tsx";
import { useRescuedFocus } from "./use-rescued-focus.ts";

type Props = Omit<TimelineProps, "run"> & { actions?(run: Run): ReactNode };

/** One run, live: the message, its timeline and how it ended. */
export function RunView({ id, ...rest }: Props & { id: string }) {
  const query = useRun(id);
  useEffect(() => void loadMarkdown(), []);
  return query.data ? (
    <LoadedRun run={query.data} {...rest} />
  ) : (
    <QueryFallback query={query} label="Loading the run" />
  );
}

function LoadedRun({ actions, ...props }: Props & { run: Run }) {
  const { run } = props;
  const { isDisconnected } = useFollowRun(run);
  const { timeline } = run;
  const { start } = timeline;
  const article = useRescuedFocus<HTMLElement>(timeline.status === "running" || timeline.steps.length);
  const leftOut = leftOutOf(useConversation(run.conversationId).data ?? []).get(run.id);
  if (!start) return null;
  const { Timeline } = MODE_LOOKS[start.mode];
  const rows = (
    <Suspense fallback={<Loading label="Loading the timeline" />}>
      <Timeline {...props} />
    </Suspense>
  );

  return (
    <article
      ref={article}
      tabIndex={-1}
      aria-label={`Run: ${start.prompt.slice(0, 80)}`}
      className="@container flex flex-col gap-3 outline-none"
    >
      <RunHeader run={run} start={start} />
      {leftOut === "discarded" ? (
        <>
          <Notice>
            Another message was run again, so the model no longer sees this one. Its changes to the virtual
            files are undone, but nothing else that its tools did.
          </Notice>
          <Disclosure summary="What happened in it">{rows}</Disclosure>
        </>
      ) : (
        rows
      )}
      {isDisconnected && (
        <Notice tone="warn">
          The connection to the server is down. This run will catch up when it is back.
        </Notice>
      )}
      <RunFooter timeline={timeline} leftOut={leftOut} actions={actions?.(run)} />
    </article>
  );
}
