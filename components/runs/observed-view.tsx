import clsx from "clsx";
import { Check, ScrollText, ShieldQuestion, X } from "lucide-react";
import type { ReactNode } from "react";
import { supposedStateOf } from "@/lib/events/attempt-state.ts";
import { acceptanceOf, rejectionOf } from "@/lib/events/attempts.ts";
import { asksApproval } from "@/lib/events/findings.ts";
import { observedNote } from "@/lib/events/origin.ts";
import type { EventOf } from "@/lib/events/schema.ts";
import type { Attempt, Step } from "@/lib/events/timeline.ts";
import { resolvePolicy } from "@/lib/validator/policy.ts";
import type { Gate } from "@/lib/validator/vocabulary.ts";
import { type Run, useFollowRun } from "../data/runs.ts";
import { RunFooter } from "../run-view/run-footer.tsx";
import { RunHeader } from "../run-view/run-header.tsx";
import { nameOf } from "../timeline/attempt-row.tsx";
import { FoldedRows } from "../timeline/folded-rows.tsx";
import { GateStrip } from "../timeline/gate-strip.tsx";
import { IssueList } from "../timeline/issue-list.tsx";
import { Answer } from "../timeline/long-text.tsx";
import { RailRow } from "../timeline/rail-row.tsx";
import { ReferenceList } from "../timeline/reference-list.tsx";
import { Feedback, ValuesOrRule } from "../timeline/rejection-detail.tsx";
import { rowId } from "../timeline/row-props.ts";
import { rowsOf } from "../timeline/rows.ts";
import { ScoreBars } from "../timeline/score-bars.tsx";
import { Badge } from "../ui/badge.tsx";
import { CodeBlock, ValueBlock } from "../ui/code-block.tsx";
import { Disclosure } from "../ui/disclosure.tsx";
import { Notice } from "../ui/notice.tsx";
import { Section } from "../ui/section.tsx";
import { SendMisses } from "./send-misses.tsx";

/** Another agent's calls, each with the verdict that it would have had beside the answer that it got. */
export default function ObservedView({
  run,
  start,
  selectedKey,
  actions,
}: {
  run: Run;
  start: EventOf<"run-started">;
  selectedKey: string | undefined;
  actions: ReactNode;
}) {
  useFollowRun(run);
  const { gates } = resolvePolicy(start.policy);
  const { end } = run.timeline;
  return (
    <article className="@container flex flex-col gap-3">
      <Notice tone="accent">{observedNote(start)}</Notice>
      <SendMisses run={run} />
      <RunHeader run={run} start={start} />
      <ol aria-label="Timeline">
        <FoldedRows rows={rowsOf(run.timeline)} isNeeded={({ key }) => key === selectedKey}>
          {(row) =>
            row.attempt ? (
              <CallRow
                id={rowId(run.id, row)}
                isSelected={row.key === selectedKey}
                run={run}
                attempt={row.attempt}
                gates={gates}
                hasResult={!start.proxy}
              />
            ) : (
              <TextRow step={row.step} />
            )
          }
        </FoldedRows>
      </ol>
      {start.proxy ? (
        <RunFooter timeline={run.timeline} actions={actions} />
      ) : (
        end?.message && <Notice>{end.message}</Notice>
      )}
    </article>
  );
}

function TextRow({ step: { number, text, reasoning } }: { step: Step }) {
  if (!text && !reasoning) return null;
  return (
    <RailRow label={`Step ${number}`} icon={ScrollText} tone="neutral">
      <div className="flex flex-col gap-2 px-2.5 py-2">
        {reasoning && (
          <Disclosure summary="Reasoning">
            <CodeBlock text={reasoning} label="the reasoning" />
          </Disclosure>
        )}
        {text && <Answer text={text} />}
      </div>
    </RailRow>
  );
}

/** A request through the proxy ends before its calls are run, so it has no results. */
type CallRowProps = {
  id: string;
  isSelected: boolean;
  run: Run;
  attempt: Attempt;
  gates: Record<Gate, boolean>;
  hasResult: boolean;
};

function CallRow({ id, isSelected, run, attempt, gates, hasResult }: CallRowProps) {
  const { proposed, verdict, outcome } = attempt;
  const objection = rejectionOf(attempt);
  const isHeld = asksApproval(objection);
  const rejection = isHeld ? undefined : objection;
  const { label: state, tone } = supposedStateOf(attempt);
  const warnings = acceptanceOf(attempt)?.warnings ?? [];
  const repairs = verdict?.repairs ?? [];
  const hasLesson = rejection !== undefined || repairs.length + warnings.length > 0;
  const hasFailed = outcome?.type === "tool-failed";
  const answer = hasResult && (
    <Section title="The agent really got back" aside={hasFailed && <Badge tone="bad">Error</Badge>}>
      {outcome ? (
        <ValueBlock
          value={outcome.type === "tool-failed" ? outcome.error : outcome.result}
          label="the result"
        />
      ) : (
        <p className="text-muted">The transcript holds no result for this call.</p>
      )}
    </Section>
  );

  return (
    <RailRow
      label={`${state}: ${nameOf(attempt)}`}
      icon={rejection || hasFailed ? X : isHeld ? ShieldQuestion : Check}
      tone={hasFailed ? "bad" : tone}
    >
      <div
        id={id}
        tabIndex={-1}
        aria-current={isSelected || undefined}
        className="flex flex-col gap-2 rounded-lg border bg-surface px-3 py-2 outline-none aria-[current]:border-accent aria-[current]:ring-2 aria-[current]:ring-accent/25"
      >
        <div className="flex flex-wrap items-center gap-1.5">
          <code className={clsx("mr-auto truncate font-semibold", rejection?.gate === "name" && "text-bad")}>
            {nameOf(attempt)}
          </code>
          {verdict && <GateStrip verdict={verdict} enabled={gates} />}
          <Badge tone={hasFailed && !objection ? "neutral" : tone}>{state}</Badge>
          {hasFailed && <Badge tone="bad">Tool failed</Badge>}
        </div>
        <CodeBlock json text={proposed.arguments} label="the arguments" />
        <ReferenceList references={verdict?.references} site={{ run, step: proposed.step }} />
        {objection && <ValuesOrRule rejection={objection} workspaceId={run.workspaceId} />}
        {!hasLesson && hasResult && (hasFailed ? answer : <Disclosure summary="Result">{answer}</Disclosure>)}
        {rejection?.ranking && (
          <Section title="Closest tools" className="gap-0!">
            <ScoreBars
              called={proposed.name}
              ranking={rejection.ranking}
              suggested={rejection.ranking.withheld ? 0 : rejection.suggestions.length}
            />
          </Section>
        )}
        {hasLesson && (
          <div className={clsx("grid gap-x-4 gap-y-3 pb-1", hasResult && "@xl:grid-cols-2")}>
            <div className="flex min-w-0 flex-col gap-3">
              {rejection && <Feedback title="Toolgate would have sent" text={rejection.feedback} />}
              <IssueList kind="repairs" issues={repairs} />
              <IssueList kind="warnings" issues={warnings} />
            </div>
            {answer}
          </div>
        )}
      </div>
    </RailRow>
  );
}
