import clsx from "clsx";
import { Check, LifeBuoy, Terminal, X } from "lucide-react";
import type { EventOf } from "@/lib/events/schema.ts";
import type { Step, Timeline } from "@/lib/events/timeline.ts";
import { codeAttemptOf } from "@/lib/modes/code/attempt.ts";
import type { CodeFinding } from "@/lib/modes/code/events.ts";
import { FINDINGS } from "@/lib/modes/code/vocabulary.ts";
import { MockBadge } from "../../timeline/labels.tsx";
import { RailRow } from "../../timeline/rail-row.tsx";
import { Feedback } from "../../timeline/rejection-detail.tsx";
import { ScoreBars } from "../../timeline/score-bars.tsx";
import { Badge } from "../../ui/badge.tsx";
import { CodeBlock } from "../../ui/code-block.tsx";
import { Section } from "../../ui/section.tsx";

const CARD = "@container flex flex-col gap-3 rounded-lg border bg-surface p-3";

/** What came of a step's code: the diagnosis and its feedback, or the result. */
export function OutcomeRow({ timeline, step }: { timeline: Timeline; step: Step }) {
  const { finished, failure, imports, stdout, stderr } = codeAttemptOf(timeline, step.number);
  if (!finished && stdout + stderr === "") return null;
  const { result, findings = [] } = finished ?? {};
  const { rejection } = step;
  const look = failure
    ? ({ label: `Failed: ${FINDINGS[failure.code].label}`, icon: X, tone: "bad" } as const)
    : result
      ? ({ label: "Result", icon: Check, tone: "ok" } as const)
      : ({ label: "Output", icon: Terminal, tone: "neutral" } as const);

  return (
    <RailRow {...look} rail={rejection ? "retry" : "plain"}>
      <div className={CARD}>
        <div className={clsx("grid items-start gap-x-5 gap-y-3", rejection && "@xl:grid-cols-[5fr_6fr]")}>
          <div className="flex min-w-0 flex-col gap-3">
            {findings.map((finding) => (
              <Diagnosis key={JSON.stringify(finding)} finding={finding} />
            ))}
            {imports.map(
              ({ name, ranking, suggestions }) =>
                ranking && (
                  <Section key={name} title="Closest tools" className="gap-0!">
                    <ScoreBars
                      called={name}
                      ranking={ranking}
                      suggested={ranking.withheld ? 0 : suggestions.length}
                    />
                  </Section>
                ),
            )}
            {Object.entries({ stdout, stderr }).map(
              ([stream, text]) =>
                text && (
                  <Section key={stream} title={stream}>
                    <CodeBlock text={text.trimEnd()} label={stream} />
                  </Section>
                ),
            )}
            {result && (
              <Section
                title="Result"
                aside={step.attempts.some(({ outcome }) => outcome?.mocked) && <MockBadge />}
              >
                <CodeBlock text={result.text} json={result.format === "json"} label="the result" />
              </Section>
            )}
          </div>
          {rejection && <Feedback text={rejection.feedback} />}
        </div>
      </div>
    </RailRow>
  );
}

function Diagnosis({ finding: { code, line, message } }: { finding: CodeFinding }) {
  const { label, isError } = FINDINGS[code];
  return (
    <div className="flex flex-col gap-1">
      <p className="flex flex-wrap items-center gap-2">
        <Badge tone={isError ? "bad" : "warn"}>{isError ? label : `Warning: ${label.toLowerCase()}`}</Badge>
        {line ? <span className="font-mono text-2xs text-muted">line {line}</span> : null}
      </p>
      {/* A failed call has its own row, with this very text. */}
      {code !== "tool-error" && (
        <p className="font-mono text-xs whitespace-pre-wrap wrap-anywhere">{message}</p>
      )}
    </div>
  );
}

export function FallbackRow({ fallback: { why, listing } }: { fallback: EventOf<"code-fallback"> }) {
  return (
    <RailRow label="Fallback" icon={LifeBuoy} tone="warn">
      <div className={CARD}>
        <p className="flex flex-wrap items-center gap-2 text-xs wrap-anywhere">
          <Badge tone="warn" icon={LifeBuoy}>
            Fallback: listed from the catalog
          </Badge>
          The code gave no answer. {why}
        </p>
        <CodeBlock text={listing} label="the listing" />
      </div>
    </RailRow>
  );
}
