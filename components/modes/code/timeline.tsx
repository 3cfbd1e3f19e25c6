import { modeEventsOf } from "@/lib/events/timeline.ts";
import { type TimelineProps, TimelineRows } from "../../timeline/timeline-rows.tsx";
import { CodeBody } from "./code-body.tsx";
import { FallbackRow, OutcomeRow } from "./outcome-rows.tsx";

export default function CodeTimeline(props: TimelineProps) {
  const { run } = props;
  const [fallback] = modeEventsOf(run.timeline, "code-fallback");
  return (
    <TimelineRows
      {...props}
      stepBody={(step) => <CodeBody run={run} step={step} />}
      afterStep={(step) => <OutcomeRow timeline={run.timeline} step={step} />}
      after={fallback && <FallbackRow fallback={fallback} />}
    />
  );
}
