import { modeEventsOf, type Step, type Timeline } from "@/lib/events/timeline.ts";
import { changesBetween } from "@/lib/modes/workflow/changes.ts";
import { Feedback } from "../../timeline/rejection-detail.tsx";
import { type TimelineProps, TimelineRows } from "../../timeline/timeline-rows.tsx";
import { CodeBlock } from "../../ui/code-block.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { ReportView } from "./report-view.tsx";

export default function WorkflowTimeline(props: TimelineProps) {
  return (
    <TimelineRows
      {...props}
      stepBody={(step) => <WorkflowAttempt step={step} timeline={props.run.timeline} />}
    />
  );
}

function WorkflowAttempt({
  step: { number, text, rejection },
  timeline,
}: {
  step: Step;
  timeline: Timeline;
}) {
  const checks = modeEventsOf(timeline, "workflow-checked");
  const report = checks.find(({ step }) => step === number);
  const reply = <CodeBlock text={text} label="the reply" json />;
  if (!report) return text && reply;

  const precheck = timeline.start?.options?.precheck ?? true;
  const hasNodes = report.nodes.length > 0;
  const previous = checks.findLast(({ step, nodes }) => step < number && nodes.length > 0);
  // What a model says ahead of its JSON is often a caveat, such as a part of the request that it left out.
  const preface = report.ok ? text.slice(0, text.search(/```|\{/)).trim() : "";

  return (
    <>
      {preface && <Markdown text={preface} />}
      <div className="mb-1 rounded-lg border bg-surface p-3">
        <ReportView
          report={report}
          precheck={precheck}
          changes={hasNodes && previous ? changesBetween(previous.nodes, report.nodes) : undefined}
        >
          {rejection && <Feedback text={rejection.feedback} />}
          <Disclosure summary="The reply, as it was checked">{reply}</Disclosure>
        </ReportView>
      </div>
    </>
  );
}
