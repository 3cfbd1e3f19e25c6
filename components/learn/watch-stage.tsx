import { ArrowRight, Eye } from "lucide-react";
import { useCallback } from "react";
import type { Timeline } from "@/lib/events/timeline.ts";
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
import type { StageProps } from "./stage-props.ts";

type Props = StageProps & { runId: string };

/** The lesson's run: live while it needs the learner, and then frame by frame. */
export function WatchStage(props: Props) {
  const { runId, update } = props;
  const { data: run, error } = useRun(runId);
  if (run?.timeline.end) return <LessonReplay {...props} timeline={run.timeline} />;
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

function LessonReplay({ lesson, progress, update, runId, timeline }: Props & { timeline: Timeline }) {
  const query = useRunEvents(runId);
  const move = useCallback((position: number) => update({ position }), [update]);
  if (!query.data) return <QueryFallback query={query} label="Loading the run" />;

  const happened = lesson.predictions.find(({ holds }) => holds(timeline));
  const wasRight = happened === lesson.predictions[progress.prediction ?? -1];

  function noteFor({ kind }: Frame, earlier: readonly Frame[]) {
    const note = earlier.some((frame) => frame.kind === kind) ? undefined : lesson.notes[kind];
    const verdict =
      kind === "end" &&
      (happened
        ? `${wasRight ? "You predicted it" : "Not what you predicted"}. The answer: “${happened.text}”`
        : "That was none of the three.");
    return (
      <div
        aria-live="polite"
        className="flex min-h-16 shrink-0 flex-wrap items-center gap-3 border-t bg-accent-soft px-4 py-2 text-base"
      >
        <Eye aria-hidden className="size-4 text-accent" />
        <p className="min-w-0 flex-1 basis-56">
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
            Now fix it <ArrowRight aria-hidden />
          </Button>
        )}
      </div>
    );
  }

  return (
    <Replay
      events={query.data.events}
      position={progress.position ?? 0}
      onMove={move}
      noteFor={noteFor}
      className="flex-1 xl:[zoom:1.25] min-[112rem]:[zoom:1.6]"
    />
  );
}
