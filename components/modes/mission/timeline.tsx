import { modeEventsOf } from "@/lib/events/timeline.ts";
import { type TimelineProps, TimelineRows } from "../../timeline/timeline-rows.tsx";
import { ApprovalRow, IntentRow, RecordRow } from "./rows.tsx";
import { ToolSelection } from "./tool-selection.tsx";

export default function MissionTimeline(props: TimelineProps) {
  const { run } = props;
  const { intent } = run.timeline;
  const [selection] = modeEventsOf(run.timeline, "tool-selected");
  const [report] = modeEventsOf(run.timeline, "mission-executed");
  return (
    <TimelineRows
      {...props}
      before={
        <>
          <ApprovalRow run={run} />
          {intent && <IntentRow intent={intent} />}
        </>
      }
      stepBody={(step) =>
        selection && <ToolSelection timeline={run.timeline} step={step} selection={selection} />
      }
      after={report && <RecordRow run={run} report={report} />}
    />
  );
}
