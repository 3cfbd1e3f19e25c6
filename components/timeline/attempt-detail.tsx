import { acceptanceOf, rejectionOf, successOf } from "@/lib/events/attempts.ts";
import type { Attempt } from "@/lib/events/timeline.ts";
import type { Run } from "../data/runs.ts";
import { ValueBlock } from "../ui/code-block.tsx";
import { Section } from "../ui/section.tsx";
import { IssueList } from "./issue-list.tsx";
import { Feedback, RejectionDetail } from "./rejection-detail.tsx";
import { RuleNote } from "./rule-note.tsx";

/** What became of a call: its rejection, or its repairs and its result. In a mission, nothing is fed back. */
export function AttemptDetail({ attempt, run: { workspaceId, timeline } }: { attempt: Attempt; run: Run }) {
  const isFedBack = timeline.start?.mode !== "mission";
  const { proposed, decision, outcome } = attempt;
  const rejection = rejectionOf(attempt);
  if (rejection)
    return (
      <RejectionDetail
        called={proposed.name}
        rejection={rejection}
        ranking={rejection.ranking}
        workspaceId={workspaceId}
      />
    );

  const { repairs = [], warnings = [], call, heldBy } = acceptanceOf(attempt) ?? {};
  const success = successOf(attempt);
  return (
    <div className="flex flex-col gap-3">
      {heldBy && <RuleNote {...heldBy} asks workspaceId={workspaceId} />}
      <IssueList kind="repairs" issues={repairs} />
      {call && repairs.length > 0 && (
        <Section title="After repair">
          <ValueBlock value={call.arguments} label="the repaired arguments" />
        </Section>
      )}
      <IssueList kind="warnings" issues={warnings} />
      {success && (
        <Section title={success.mocked ? "Mocked result" : "Result"}>
          <ValueBlock value={success.result} label="the result" />
        </Section>
      )}
      {outcome?.type === "tool-failed" &&
        (isFedBack ? <Feedback text={outcome.feedback} /> : <Feedback text={outcome.error} title="Error" />)}
      {decision?.type === "approval-denied" && isFedBack && <Feedback text={decision.feedback} />}
      {!outcome && decision?.type !== "approval-denied" && (
        <p className="text-muted">No result of this call is recorded.</p>
      )}
    </div>
  );
}
