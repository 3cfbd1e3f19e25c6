import { rejectionOf } from "@/lib/events/attempts.ts";
import { asksApproval } from "@/lib/events/findings.ts";
import type { Attempt } from "@/lib/events/timeline.ts";
import type { Run } from "../data/runs.ts";
import { AttemptDetail } from "../timeline/attempt-detail.tsx";
import { IssueList } from "../timeline/issue-list.tsx";
import { FaultBadge } from "../timeline/labels.tsx";
import { ReferenceList } from "../timeline/reference-list.tsx";
import { CodeBlock } from "../ui/code-block.tsx";
import { Section } from "../ui/section.tsx";

/** A call exactly as it arrived, and what became of it. */
export function CallTab({ run, attempt }: { run: Run; attempt: Attempt }) {
  const { callId, step, name, arguments: text, injected, leaked, notes = [] } = attempt.proposed;
  const rejection = rejectionOf(attempt);
  const references = attempt.verdict?.references;
  return (
    <>
      <Section title="As it arrived" aside={<code className="truncate text-2xs text-muted">{callId}</code>}>
        <CodeBlock text={name} label="the name" className="font-semibold" />
        <CodeBlock json text={text} label="the arguments" />
        {leaked && (
          <p className="text-xs text-muted">It was found in the reply's text, as {leaked} markup.</p>
        )}
      </Section>
      {injected && (
        <Section title="Before the fault" aside={<FaultBadge fault={injected} />}>
          <CodeBlock
            json
            text={`${injected.original.name}(${injected.original.arguments})`}
            label="the original call"
          />
        </Section>
      )}
      <IssueList kind="repairs" issues={notes.map((message) => ({ path: "", message }))} />
      {references && (
        <Section title="Known references">
          <ReferenceList references={references} site={{ run, step }} />
        </Section>
      )}
      {rejection && !asksApproval(rejection) && (
        <p>
          Rejected at the <strong className="font-semibold">{rejection.gate}</strong> gate as{" "}
          <code className="text-xs">{rejection.code}</code>.{" "}
          {rejection.retryable ? "The model may try again." : "This ends the run."}
        </p>
      )}
      <AttemptDetail attempt={attempt} run={run} />
    </>
  );
}
