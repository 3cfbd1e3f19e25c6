import { Ban, Check, Minus, ScrollText, ShieldQuestion, Signpost } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount } from "@/lib/base/text.ts";
import type { EventOf } from "@/lib/events/schema.ts";
import { type Selector, selectorOf } from "@/lib/modes/mission/vocabulary.ts";
import { hrefIn } from "../../data/current-workspace.ts";
import type { Run } from "../../data/runs.ts";
import { ApprovalForm } from "../../timeline/approval-form.tsx";
import { RailRow } from "../../timeline/rail-row.tsx";
import { ButtonLink } from "../../ui/button.tsx";
import { ValueBlock } from "../../ui/code-block.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import { formatMoment } from "../../ui/format.ts";
import { InlineCode } from "../../ui/inline-code.tsx";
import { OutcomeBadge } from "./labels.tsx";

const MOST_NAMED = 12;

const PLANS: Record<Selector, string> = {
  model: "the model selects one tool",
  simulated: "the simulated model selects one tool",
  hand: "you select one tool, as the model",
  words: "the word matcher selects one tool",
  forced: "the forced tool is taken",
};

function Line({ title, children }: { title: string; children: ReactNode }) {
  return (
    <p className="flex min-h-9 items-baseline gap-2 px-[11px] pt-2.5 pb-1 text-xs">
      <span className="shrink-0 font-medium">{title}</span>
      <span className="min-w-0 text-muted wrap-anywhere">{children}</span>
    </p>
  );
}

export function ApprovalRow({ run }: { run: Run }) {
  const { start, approval, decision, end } = run.timeline;
  if (!start || !approval) return null;
  if (decision || end) {
    const isApproved = decision?.type === "approval-granted";
    const title = isApproved ? "Approved" : decision ? "Declined" : "Never approved";
    return (
      <RailRow
        label={title}
        icon={isApproved ? Check : decision ? Ban : Minus}
        tone={isApproved ? "ok" : "neutral"}
      >
        <Line title={title}>
          {decision ? formatMoment(decision.at) : "Nothing ran"}
          {isApproved && ", for one execution"}
        </Line>
      </RailRow>
    );
  }
  const forced = start.options?.forceTool;
  return (
    <RailRow label="Proposed" icon={ShieldQuestion} tone="accent">
      <div className="rounded-lg border border-accent/60 bg-surface">
        <div className="flex flex-col gap-1 p-3">
          <p className="font-semibold">Run this mission once?</p>
          <p className="text-muted wrap-anywhere">
            Nothing has run. If you approve, the objective is classified, {PLANS[selectorOf(start)]}
            {forced && <InlineCode text={` (\`${forced}\`)`} />}, and that tool runs if it passes the gates.
            There is no retry and no fallback.
          </p>
        </div>
        <ApprovalForm run={run} approval={approval} />
      </div>
    </RailRow>
  );
}

export function IntentRow({
  intent: { intent, allowedTools, problem },
}: {
  intent: EventOf<"intent-classified">;
}) {
  const named = allowedTools?.slice(0, MOST_NAMED).map((name) => `\`${name}\``) ?? [];
  const more = (allowedTools?.length ?? 0) - named.length;
  const tools = allowedTools ? named.join(", ") || "no tool" : "any tool";
  const subject = intent
    ? `\`${intent}\``
    : `${problem ? "It could not be told" : "No rule matches"}, and the policy`;
  return (
    <RailRow label="Intent" icon={Signpost} tone="neutral">
      <Line title="Intent">
        <InlineCode text={`${subject} allows ${tools}${more > 0 ? ` and ${formatCount(more)} more` : ""}`} />
      </Line>
    </RailRow>
  );
}

export function RecordRow({
  run,
  report: { record, reply },
}: {
  run: Run;
  report: EventOf<"mission-executed">;
}) {
  return (
    <RailRow label="Audit record" icon={ScrollText} tone="neutral">
      <div className="flex flex-col gap-1 rounded-lg border bg-surface px-2.5 py-1">
        <div className="flex items-center gap-2">
          <span className="text-xs font-medium">Audit record</span>
          <OutcomeBadge outcome={record.outcome} />
          <ButtonLink
            small
            variant="ghost"
            href={hrefIn(run.workspaceId, "/audit")}
            className="-mr-1.5 ml-auto"
          >
            Open the log
          </ButtonLink>
        </div>
        {reply.result_summary && <p className="font-mono wrap-anywhere">{reply.result_summary}</p>}
        {record.outcome === "interrupted" || record.outcome === "stopped" ? <p>{record.error}</p> : null}
        <Disclosure summary="The record and the API's reply">
          <div className="grid items-start gap-2 pb-1.5 @2xl:grid-cols-2">
            <ValueBlock value={record} label="the record" />
            <ValueBlock value={reply} label="the reply" />
          </div>
        </Disclosure>
      </div>
    </RailRow>
  );
}
