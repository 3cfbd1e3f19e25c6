import type { ReactNode } from "react";
import { plural } from "@/lib/base/text.ts";
import { acceptanceOf, attemptsOf, countInjections, countRejections } from "@/lib/events/attempts.ts";
import type { Ending } from "@/lib/events/schema.ts";
import type { Timeline } from "@/lib/events/timeline.ts";
import { ModelButton } from "../model/model-button.tsx";
import { StatusBadge } from "../timeline/labels.tsx";
import { tokensOf } from "../timeline/usage.ts";
import { formatDuration } from "../ui/format.ts";
import { Notice } from "../ui/notice.tsx";
import { LeftOutBadge } from "./left-out-badge.tsx";
import type { LeftOut } from "./rerun.ts";

const HEADLINES: Record<Ending["reason"], string> = {
  answered: "",
  forwarded: "",
  executed: "",
  "no-selection": "No tool was selected.",
  aborted: "Aborted: that rejection allows no retry.",
  declined: "Declined.",
  "tool-failed": "The tool failed.",
  "retries-exhausted": "Out of retries.",
  "repeated-failure": "The model is going in circles.",
  "step-limit": "Out of steps.",
  "model-error": "The model could not answer.",
  stopped: "",
  interrupted: "Interrupted.",
  "internal-error": "Something broke.",
};

/** A run that the user declines is stopped. It fails when the model declines, by writing an empty workflow. */
function headlineOf({ status, reason }: Ending): string {
  return status === "failed" && reason === "declined" ? "Nothing to run." : HEADLINES[reason];
}

function passedWrongTool(timeline: Timeline): boolean {
  return attemptsOf(timeline).some(
    (attempt) => attempt.proposed.injected?.kind === "wrong-tool" && acceptanceOf(attempt),
  );
}

type RunFooterProps = { timeline: Timeline; leftOut?: LeftOut; actions?: ReactNode };

export function RunFooter({ timeline, leftOut, actions }: RunFooterProps) {
  const { status, start, end, steps } = timeline;
  const rejections = countRejections(timeline);
  const tokens = tokensOf(steps, "inputTokens", "outputTokens");
  const figures = [
    steps.length > 0 && plural(steps.length, "step"),
    rejections > 0 && plural(rejections, "rejection"),
    start && end && formatDuration(end.at - start.at),
    tokens && `${tokens} tokens`,
    end && start?.fault && countInjections(timeline) === 0 && "the fault found nothing to damage",
  ];
  return (
    <footer className="flex flex-col gap-2">
      {end?.message && (
        <Notice
          tone={status === "failed" ? "bad" : end.reason === "declined" ? "neutral" : "warn"}
          action={end.reason === "model-error" && !start?.proxy && <ModelButton />}
        >
          <strong className="font-semibold">{headlineOf(end)}</strong>{" "}
          {end.reason !== "aborted" && end.message}
        </Notice>
      )}
      {end && passedWrongTool(timeline) && (
        <Notice>
          The wrong tool passed, since it exists and its arguments fit. Only the intent gate can refuse it,
          under a rule that does not allow it for this message.
        </Notice>
      )}
      <div className="flex min-h-7 flex-wrap items-center gap-2">
        <span role="status" className="flex gap-1.5">
          {leftOut !== "discarded" && <StatusBadge status={status} />}
          <LeftOutBadge why={leftOut} />
        </span>
        <span className="mr-auto text-xs text-muted">{figures.filter(Boolean).join(" · ")}</span>
        {actions}
      </div>
    </footer>
  );
}
