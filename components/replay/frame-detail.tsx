import type { ReactNode } from "react";
import { plural } from "@/lib/base/text.ts";
import { acceptanceOf, attemptsOf, countRejections, successOf } from "@/lib/events/attempts.ts";
import { winnerByScore } from "@/lib/events/intent-text.ts";
import { isObserved } from "@/lib/events/origin.ts";
import type { RunEvent } from "@/lib/events/schema.ts";
import type { Attempt, Timeline } from "@/lib/events/timeline.ts";
import type { Frame } from "@/lib/reports/frames.ts";
import { resolvePolicy } from "@/lib/validator/policy.ts";
import { GateStrip } from "../timeline/gate-strip.tsx";
import { IntentScores } from "../timeline/intent-scores.tsx";
import { Corrections } from "../timeline/invented-values.tsx";
import { IssueList } from "../timeline/issue-list.tsx";
import { FaultBadge, MockBadge } from "../timeline/labels.tsx";
import { ReferenceList } from "../timeline/reference-list.tsx";
import { Feedback, RejectionDetail } from "../timeline/rejection-detail.tsx";
import { RuleNote } from "../timeline/rule-note.tsx";
import { Badge } from "../ui/badge.tsx";
import { CodeBlock, ValueBlock } from "../ui/code-block.tsx";
import { InlineCode } from "../ui/inline-code.tsx";
import { Markdown } from "../ui/markdown.tsx";
import { Notice } from "../ui/notice.tsx";
import { Section } from "../ui/section.tsx";

/** What is said or done in one frame of a replay. */
export function FrameDetail({
  frame: { headline, event, to },
  timeline,
}: {
  frame: Frame;
  timeline: Timeline;
}) {
  return (
    <>
      <h2 className="text-xl font-semibold tracking-tight wrap-anywhere">
        <InlineCode text={headline} />
      </h2>
      {contentOf(event, timeline, to === "model")}
    </>
  );
}

function contentOf(event: RunEvent, timeline: Timeline, isFedBack: boolean): ReactNode {
  const { gates } = resolvePolicy(timeline.start?.policy);
  const title = isFedBack ? undefined : "Feedback, not sent: the run ends here";
  const attemptWith = (callId: string | undefined) =>
    attemptsOf(timeline).find(({ proposed }) => proposed.callId === callId);
  switch (event.type) {
    case "run-started":
      return (
        <p className="rounded-xl border bg-surface px-4 py-3 text-lg whitespace-pre-wrap wrap-anywhere">
          {event.prompt}
        </p>
      );
    case "intent-classified":
      return (
        <>
          {event.problem && <CodeBlock text={event.problem} label="the cause" />}
          {event.match && <IntentScores {...event.match} winner={winnerByScore(event)} />}
          <Section title="Tools that it allows">
            <CodeBlock text={event.allowedTools?.join(", ") || "none"} label="the tools" />
          </Section>
        </>
      );
    case "step-finished":
      return (
        <>
          <Badges>{event.injected && <FaultBadge fault={event.injected} />}</Badges>
          {timeline.start?.mode === "workflow" || timeline.start?.mode === "code" ? (
            <CodeBlock text={event.text} label="the reply" />
          ) : (
            <Markdown text={event.text} />
          )}
        </>
      );
    case "call-proposed": {
      const reasoning = timeline.steps.find(({ number }) => number === event.step)?.reasoning;
      const [attempt, failed] = [attemptWith(event.callId), attemptWith(event.retryOf)];
      const isOnlyObserved = isObserved(timeline.start);
      return (
        <>
          <Badges>{event.injected && <FaultBadge fault={event.injected} />}</Badges>
          <CodeBlock
            json
            text={`${event.name}(${event.arguments})`}
            label="the call"
            className="*:text-base!"
          />
          {attempt && failed && !isOnlyObserved && <Corrections retry={attempt} failed={failed} />}
          {/* A call that Toolgate does not run has no later frame for what the gates found. */}
          {attempt && (isOnlyObserved || timeline.start?.proxy) && (
            <Acceptance attempt={attempt} timeline={timeline} />
          )}
          {reasoning && (
            <Section title={`The model's reasoning${event.injected ? ", before the fault" : ""}`}>
              <p className="line-clamp-6 text-muted">
                <InlineCode text={reasoning} />
              </p>
            </Section>
          )}
        </>
      );
    }
    case "call-rejected":
      return (
        <>
          <Badges>
            <GateStrip verdict={event} enabled={gates} />
          </Badges>
          {isObserved(timeline.start) && (
            <Notice>The agent was sent none of this: Toolgate was not in its loop.</Notice>
          )}
          <RejectionDetail called={event.name} rejection={event} ranking={event.ranking} />
        </>
      );
    case "tool-started":
    case "approval-requested": {
      const attempt = attemptWith(event.callId);
      return (
        <>
          {attempt && <Acceptance attempt={attempt} timeline={timeline} />}
          {event.type === "tool-started" ? (
            <ValueBlock value={attempt && acceptanceOf(attempt)?.call.arguments} label="the arguments" />
          ) : (
            <ValueBlock value={event.arguments} label="what is to be approved" />
          )}
        </>
      );
    }
    case "tool-succeeded":
      return (
        <>
          <Badges>{event.mocked && <MockBadge />}</Badges>
          <ValueBlock value={event.result} label="the result" />
        </>
      );
    case "tool-failed":
      return (
        <>
          <Badges>{event.mocked && <MockBadge />}</Badges>
          <p className="text-base text-bad wrap-anywhere">{event.error}</p>
          {event.feedback !== event.error && <Feedback text={event.feedback} title={title} />}
        </>
      );
    case "reply-rejected":
      return <Feedback text={event.feedback} title={title} />;
    case "model-failed":
      return <p className="text-base text-bad">{event.error.message}</p>;
    case "code-finished":
      return (
        <CodeBlock
          text={event.result?.text ?? ""}
          json={event.result?.format === "json"}
          label="the result"
        />
      );
    case "code-fallback":
      return (
        <>
          <Badges>
            <Badge tone="warn">Fallback</Badge>
          </Badges>
          <p className="text-base">{event.why}</p>
          <CodeBlock text={event.listing} label="the listing" />
        </>
      );
    case "run-ended":
      return (
        <>
          <p className="text-base">
            {plural(timeline.steps.length, "step")}, {plural(countRejections(timeline), "rejection")},{" "}
            {plural(attemptsOf(timeline).filter(successOf).length, "call")} that succeeded.
          </p>
          <p className="text-base text-muted wrap-anywhere">{event.message}</p>
        </>
      );
    default:
      return null;
  }
}

/** What the gates found in a call that they accepted. */
function Acceptance({ attempt, timeline }: { attempt: Attempt; timeline: Timeline }) {
  const accepted = acceptanceOf(attempt);
  if (!accepted) return null;
  return (
    <>
      <Badges>
        <GateStrip verdict={accepted} enabled={resolvePolicy(timeline.start?.policy).gates} />
      </Badges>
      {accepted.heldBy && <RuleNote {...accepted.heldBy} asks />}
      <IssueList kind="repairs" issues={accepted.repairs} />
      <IssueList kind="warnings" issues={accepted.warnings} />
      <ReferenceList
        references={accepted.references}
        site={{ run: { timeline }, step: attempt.proposed.step }}
      />
    </>
  );
}

function Badges({ children }: { children: ReactNode }) {
  return <div className="flex flex-wrap gap-1.5 empty:hidden">{children}</div>;
}
