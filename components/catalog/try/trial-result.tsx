import type { Trial } from "@/lib/contract/catalog.ts";
import { MockBadge } from "../../timeline/labels.tsx";
import { Feedback } from "../../timeline/rejection-detail.tsx";
import { ValueBlock } from "../../ui/code-block.tsx";
import { formatDuration } from "../../ui/format.ts";
import { Notice } from "../../ui/notice.tsx";
import { Section } from "../../ui/section.tsx";

export function TrialResult({ execution, durationMs }: Extract<Trial, { status: "ran" }>) {
  const aside = (
    <span className="flex items-center gap-2 font-mono text-2xs text-muted">
      {execution.mocked && <MockBadge />}
      {formatDuration(durationMs)}
    </span>
  );
  if (execution.type === "tool-failed") {
    return (
      <>
        <Section title="Failed" aside={aside}>
          <Notice tone="bad">{execution.error}</Notice>
        </Section>
        {execution.feedback !== execution.error && <Feedback text={execution.feedback} />}
      </>
    );
  }
  const written = Object.keys(execution.written ?? {});
  return (
    <Section title="Result" aside={aside}>
      <ValueBlock value={execution.result} label="the result" />
      {written.length > 0 && (
        <p className="text-xs wrap-anywhere text-muted">
          It wrote to a copy of <code>{written.join(", ")}</code>. The workspace's files are unchanged.
        </p>
      )}
    </Section>
  );
}
