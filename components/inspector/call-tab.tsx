import { rejectionOf } from "@/lib/events/attempts.ts";
import type { Attempt } from "@/lib/events/timeline.ts";
import { AttemptDetail } from "../timeline/attempt-detail.tsx";
import { IssueList } from "../timeline/issue-list.tsx";
import { FaultBadge } from "../timeline/labels.tsx";
import { CodeBlock } from "../ui/code-block.tsx";
import { Section } from "../ui/section.tsx";

/** A call exactly as it arrived, and what became of it. */
export function CallTab({ attempt, isFedBack }: { attempt: Attempt; isFedBack: boolean }) {
  const { callId, name, arguments: text, injected, leaked, notes = [] } = attempt.proposed;
  const rejection = rejectionOf(attempt);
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
      {rejection && (
        <p>
          Rejected at the <strong className="font-semibold">{rejection.gate}</strong> gate as{" "}
          <code className="text-xs">{rejection.code}</code>.{" "}
          {rejection.retryable ? "The model may try again." : "This ends the run."}
        </p>
      )}
      <AttemptDetail attempt={attempt} isFedBack={isFedBack} />
    </>
  );
}
