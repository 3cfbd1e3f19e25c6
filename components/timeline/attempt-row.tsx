import clsx from "clsx";
import { ChevronDown, ChevronRight, CornerDownRight, Wrench } from "lucide-react";
import { useState } from "react";
import { clip, plural } from "@/lib/base/text.ts";
import { acceptanceOf, failureOf, rejectionOf } from "@/lib/events/attempts.ts";
import { isRetryOf } from "@/lib/events/corrections.ts";
import type { Attempt } from "@/lib/events/timeline.ts";
import { Badge } from "../ui/badge.tsx";
import { IconButton } from "../ui/button.tsx";
import { useMediaQuery } from "../ui/use-media-query.ts";
import { ApprovalForm } from "./approval-form.tsx";
import { AttemptDetail } from "./attempt-detail.tsx";
import { looksOf } from "./attempt-state.ts";
import { GateStrip } from "./gate-strip.tsx";
import { Corrections } from "./invented-values.tsx";
import { KeepCase } from "./keep-case.tsx";
import { FaultBadge, MockBadge } from "./labels.tsx";
import { RailRow, RowButton, Span } from "./rail-row.tsx";
import { ReferenceList } from "./reference-list.tsx";
import { type RowProps, rowId } from "./row-props.ts";

/** More characters than the two lines of a closed rejection can hold. */
const TWO_LINES = 400;

export function nameOf({ proposed }: Attempt): string {
  return clip(proposed.name, 120) || "(no name)";
}

/** One call: its name, its way through the gates and, opened, what came of it. */
export function AttemptRow({
  run,
  row,
  attempt,
  policy,
  axis,
  rail,
  isSelected,
  onSelect,
  onGoTo,
}: RowProps & { attempt: Attempt }) {
  const { proposed, verdict, approval, decision, started, outcome } = attempt;
  const { label, tone, icon } = looksOf(attempt, run.timeline);
  const { repairs = [], warnings = [], references } = acceptanceOf(attempt) ?? {};
  const rejection = rejectionOf(attempt);
  // Success stays quiet. Anything that there is to learn from opens by itself, but on a phone an open rejection
  // would push its retry out of sight.
  const hasRoom = useMediaQuery("(min-width: 40rem)");
  const isNotable = rejection ? hasRoom : Boolean(failureOf(attempt) || repairs.length + warnings.length > 0);
  const [isOpen = isNotable, setOpen] = useState<boolean>();
  const name = nameOf(attempt);
  const retried = row.retries;

  return (
    <RailRow label={`${label}: ${name}`} icon={icon} tone={tone} rail={rail}>
      <div
        className={clsx(
          "rounded-lg border bg-surface",
          isSelected ? "border-accent" : "hover:border-line-strong",
        )}
      >
        {retried?.attempt && (
          <button
            type="button"
            onClick={() => onGoTo(retried)}
            className="-mb-2 flex h-6 max-w-full items-center gap-1 rounded px-2.5 pt-1 text-2xs font-medium text-bad hover:underline"
          >
            <CornerDownRight aria-hidden className="size-3" />
            {isRetryOf(attempt, retried.attempt) ? "Retry of" : "In answer to"}{" "}
            <code className="truncate">{nameOf(retried.attempt)}</code>
          </button>
        )}
        <div className="flex items-start">
          <RowButton id={rowId(run.id, row)} isSelected={isSelected} onSelect={onSelect}>
            <span className="flex min-w-0 flex-auto items-baseline gap-2 font-mono">
              <span
                className={clsx(
                  "max-w-full shrink-0 truncate font-semibold",
                  rejection?.gate === "name" && "text-bad",
                )}
              >
                {name}
              </span>
              <span className="truncate text-xs text-muted">{clip(proposed.arguments, 200)}</span>
            </span>
            <span className="flex min-w-0 flex-wrap items-center gap-1.5 max-sm:-mr-6 max-sm:grow">
              {verdict && <GateStrip verdict={verdict} enabled={policy.gates} />}
              <span className="flex flex-1 flex-wrap gap-x-1.5 gap-y-0.5 sm:contents">
                <Badge tone={tone}>{label}</Badge>
                {proposed.injected && <FaultBadge fault={proposed.injected} />}
                {proposed.leaked && <Badge title={`Markup: ${proposed.leaked}`}>Found in the text</Badge>}
                {repairs.length > 0 && (
                  <Badge tone="accent" icon={Wrench}>
                    {plural(repairs.length, "repair")}
                  </Badge>
                )}
                {warnings.length > 0 && <Badge tone="warn">{plural(warnings.length, "warning")}</Badge>}
                {outcome?.mocked && <MockBadge />}
              </span>
            </span>
            {started && outcome && <Span from={started.at} to={outcome.at} axis={axis} />}
          </RowButton>
          <IconButton
            icon={isOpen ? ChevronDown : ChevronRight}
            label={`Details of ${name}`}
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
            className="mt-1 mr-1 -ml-1.5"
          />
        </div>
        <div className="flex flex-col gap-1.5 px-2.5 pb-2 empty:hidden">
          {rejection && !isOpen && (
            <button
              type="button"
              onClick={() => setOpen(true)}
              className="rounded text-left text-xs text-muted"
            >
              <span className="line-clamp-2 wrap-anywhere">{clip(rejection.feedback, TWO_LINES)}</span>
            </button>
          )}
          {retried?.attempt && <Corrections retry={attempt} failed={retried.attempt} />}
          <ReferenceList references={references} site={{ run, step: proposed.step }} />
        </div>
        {approval && !decision && run.timeline.status === "waiting" && (
          <ApprovalForm run={run} approval={approval} />
        )}
        {isOpen && (
          <div className="flex flex-col gap-2 border-t p-3">
            <AttemptDetail attempt={attempt} run={run} />
            {rejection && <KeepCase run={run} attempt={attempt} />}
          </div>
        )}
      </div>
    </RailRow>
  );
}
