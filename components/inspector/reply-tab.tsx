import type { Step } from "@/lib/events/timeline.ts";
import { FaultBadge } from "../timeline/labels.tsx";
import { CodeBlock } from "../ui/code-block.tsx";
import { Notice } from "../ui/notice.tsx";
import { Section } from "../ui/section.tsx";

/** What the model sent back in a step, as plain text. */
export function ReplyTab({ step: { reasoning, text, attempts, end } }: { step: Step }) {
  return (
    <>
      {reasoning && (
        <Section title="Reasoning">
          <CodeBlock text={reasoning} label="the reasoning" />
        </Section>
      )}
      {text && (
        <Section title="Text">
          <CodeBlock text={text} label="the text" />
        </Section>
      )}
      {end?.type === "step-finished" && end.injected && (
        <Section title="Before the fault" aside={<FaultBadge fault={end.injected} />}>
          <CodeBlock text={end.injected.original} label="the original text" />
        </Section>
      )}
      {attempts.length > 0 && (
        <Section title="Calls">
          {attempts.map(({ proposed }) => (
            <CodeBlock
              key={proposed.callId}
              json
              text={`${proposed.name}(${proposed.arguments})`}
              label="the call"
            />
          ))}
        </Section>
      )}
      {end?.type === "model-failed" ? (
        <Notice tone="bad">{end.error.message}</Notice>
      ) : (
        <p className="text-xs text-muted">
          {end ? `Finish reason: ${end.finishReason}` : "This reply is not complete."}
        </p>
      )}
    </>
  );
}
