import { ArrowRight, Eye } from "lucide-react";
import { useCallback } from "react";
import type { RunEvent } from "@/lib/events/schema.ts";
import { timelineOf } from "@/lib/events/timeline.ts";
import { meets, outcomeOfRun } from "@/lib/lessons/checks.ts";
import type { Frame } from "@/lib/reports/frames.ts";
import { useRun } from "../data/runs.ts";
import { Replay } from "../replay/replay.tsx";
import { useRunEvents } from "../replay/use-run-events.ts";
import { Button } from "../ui/button.tsx";
import { InlineCode } from "../ui/inline-code.tsx";
import { Notice } from "../ui/notice.tsx";
import { QueryFallback } from "../ui/query-fallback.tsx";
import { Loading } from "../ui/spinner.tsx";
import { LessonRun } from "./lesson-run.tsx";
import { eventsOf } from "./lessons.ts";
import type { StageProps } from "./progress.ts";

export function WatchStage(props: StageProps) {
  const { recording } = props.lesson;
  return recording ? (
    <LessonReplay {...props} events={eventsOf(recording)} />
  ) : (
    <LiveRun {...props} runId={props.progress.runId ?? ""} />
  );
}

/** The lesson's run: live while it needs the learner, and then frame by frame. */
function LiveRun(props: StageProps & { runId: string }) {
  const { runId, update } = props;
  const { data: run, error } = useRun(runId);
  if (run?.timeline.end) return <EndedRun {...props} />;
  if (error) {
    const again = (
      <Button small onClick={() => update({ stage: "predict" })}>
        Run it again
      </Button>
    );
    return (
      <Notice tone="warn" action={again} className="m-4">
        This lesson's run could not be loaded. {error.message}
      </Notice>
    );
  }
  // The live timeline gives the ending away, so it shows only when the run needs the learner.
  const needsLearner = run?.timeline.start?.mode === "mission" && run.timeline.status === "waiting";
  return (
    <div className="relative flex min-h-0 flex-1 flex-col overflow-y-auto">
      {!needsLearner && <Loading label="Running" />}
      <div hidden={!needsLearner} className="mx-auto w-full max-w-3xl px-4 py-8">
        <LessonRun id={runId} />
      </div>
    </div>
  );
}

function EndedRun(props: StageProps & { runId: string }) {
  const query = useRunEvents(props.runId);
  return query.data ? (
    <LessonReplay {...props} events={query.data.events} />
  ) : (
    <QueryFallback query={query} label="Loading the run" />
  );
}

function LessonReplay({ lesson, progress, update, events }: StageProps & { events: RunEvent[] }) {
  const { notes, predictions, answer, outcome = {} } = lesson;
  const move = useCallback((position: number) => update({ position }), [update]);

  function noteFor({ kind, event }: Frame, earlier: readonly Frame[]) {
    const note = notes[event.seq] ?? (earlier.some((frame) => frame.kind === kind) ? undefined : notes[kind]);
    const verdict =
      kind === "end" &&
      (meets(outcomeOfRun(timelineOf(events)), outcome)
        ? `${progress.prediction === answer ? "You predicted it" : "Not what you predicted"}. The answer: “${predictions[answer]}”`
        : "This run went another way than the lesson expects.");
    return (
      <div
        aria-live="polite"
        className="flex min-h-16 shrink-0 flex-wrap items-center gap-3 border-t bg-accent-soft px-4 py-2 text-base"
      >
        <Eye aria-hidden className="size-4 text-accent" />
        <p className="max-h-40 min-w-0 flex-1 basis-56 overflow-y-auto whitespace-pre-wrap wrap-anywhere">
          {verdict && (
            <strong className="block font-semibold">
              <InlineCode text={verdict} />
            </strong>
          )}
          {note ? (
            <InlineCode text={note} />
          ) : (
            !verdict && <span className="text-muted">Step on with Next, or the arrow keys.</span>
          )}
        </p>
        {verdict && (
          <Button variant="primary" onClick={() => update({ stage: "fix" })}>
            {lesson.checks.length > 0 ? "Now fix it" : "Finish"} <ArrowRight aria-hidden />
          </Button>
        )}
      </div>
    );
  }

  return (
    <Replay
      events={events}
      position={progress.position ?? 0}
      onMove={move}
      noteFor={noteFor}
      className="flex-1 xl:[zoom:1.25] min-[112rem]:[zoom:1.6]"
    />
  );
}
