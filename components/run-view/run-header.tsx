import { RotateCcw } from "lucide-react";
import { useState } from "react";
import { clip, plural } from "@/lib/base/text.ts";
import {
  attemptsOf,
  countInjections,
  countRejections,
  rejectionOf,
  successOf,
} from "@/lib/events/attempts.ts";
import type { EventOf } from "@/lib/events/schema.ts";
import type { Timeline } from "@/lib/events/timeline.ts";
import { resolvePolicy } from "@/lib/validator/policy.ts";
import { type Run, useRun } from "../data/runs.ts";
import { FaultBadge } from "../timeline/labels.tsx";
import { SourceBadge } from "../timeline/source-badge.tsx";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { InlineCode } from "../ui/inline-code.tsx";
import { IntentBadge, IntentNote } from "./intent-note.tsx";
import { rerunChanges } from "./rerun.ts";

const LONG_PROMPT = 280;

/** The user's message, and the conditions under which it ran. */
export function RunHeader({ run, start }: { run: Run; start: EventOf<"run-started"> }) {
  const [isWhole, setWhole] = useState(false);
  const isLong = start.prompt.length > LONG_PROMPT;
  const before = useRun(run.rerunOf ?? undefined).data?.timeline;
  const original = before?.start;
  const { intent } = run.timeline;
  const hasFault = !run.timeline.end || countInjections(run.timeline) > 0;

  const changes = [
    ...(original ? rerunChanges(original, start) : []),
    ...(run.workspaceChanges ?? []).map((part) => `${part} edited`),
  ];
  return (
    <header className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1.5">
      {original && (
        <p className="flex w-full flex-wrap items-center gap-1.5 text-xs text-muted">
          <RotateCcw aria-hidden />
          Run again from the same point, with {changes.length === 0 && "the same policy, model and options"}
          {changes.map((change) => (
            <Badge key={change} tone="accent" className="font-mono!">
              {change}
            </Badge>
          ))}
          {before && run.timeline.end && (
            <span className="w-full pl-5">
              Before: {summaryOf(before)}. Now:{" "}
              <strong className="font-semibold text-ink">{summaryOf(run.timeline)}</strong>.
            </span>
          )}
        </p>
      )}
      <h2 className="text-[1.0625rem] leading-6 font-semibold tracking-tight whitespace-pre-wrap wrap-anywhere">
        <InlineCode text={isWhole ? start.prompt : clip(start.prompt, LONG_PROMPT)} />
      </h2>
      {isLong && (
        <Button small variant="ghost" onClick={() => setWhole(!isWhole)}>
          {isWhole ? "Show less" : "Show the whole message"}
        </Button>
      )}
      <div className="flex max-w-full flex-wrap gap-1.5">
        <SourceBadge run={start} />
        {start.fault && hasFault && <FaultBadge fault={start.fault} />}
        {intent && !intent.problem && !intent.match?.scores[0] && <IntentBadge intent={intent} />}
      </div>
      <div className="w-full min-w-0 empty:hidden">
        <IntentNote run={run} start={start} />
      </div>
    </header>
  );
}

function summaryOf(timeline: Timeline): string {
  const attempts = attemptsOf(timeline);
  const ran = [...new Set(attempts.flatMap((attempt) => successOf(attempt)?.name ?? []))];
  const wrongName = attempts.map(rejectionOf).find((rejection) => rejection?.gate === "name");
  const areSent = resolvePolicy(timeline.start?.policy).feedback === "suggestions";
  const suggested = wrongName && (areSent ? wrongName.suggestions.map(({ name }) => name) : []);
  return [
    timeline.status,
    plural(countRejections(timeline), "rejection"),
    ...(suggested ? [`suggested ${suggested.join(" or ") || "nothing"}`] : []),
    `ran ${ran.join(" and ") || "nothing"}`,
  ].join(", ");
}
