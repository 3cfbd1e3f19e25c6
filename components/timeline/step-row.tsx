import clsx from "clsx";
import { LoaderCircle, Unplug } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import { clip } from "@/lib/base/text.ts";
import { isDamaged } from "@/lib/events/attempts.ts";
import { Elapsed } from "../ui/elapsed.tsx";
import { formatDuration } from "../ui/format.ts";
import { Notice } from "../ui/notice.tsx";
import { HandReplyForm } from "./hand-reply-form.tsx";
import { describeModel, FaultBadge } from "./labels.tsx";
import { Answer, Reasoning } from "./long-text.tsx";
import { RailRow, RowButton, Span } from "./rail-row.tsx";
import { type RowProps, rowId } from "./row-props.ts";

const LocalWait = lazy(() => import("./local-wait.tsx"));

/** More characters than the two lines of a finished step's reasoning can hold. */
const TWO_LINES = 1_000;

/** One turn of the model: its reasoning, its text, and any trouble in reaching it. */
export function StepRow({
  run,
  row,
  axis,
  rail,
  isSelected,
  onSelect,
  body,
}: RowProps & { body?: ReactNode }) {
  const { number, startedAt, reasoning, text, retries, end, attempts } = row.step;
  const { status, start } = run.timeline;
  const isWorking = !end && status === "running";

  const hasFailed = end?.type === "model-failed";
  const isAnswer = end?.type === "step-finished" && attempts.length === 0 && start?.mode === "chat";
  const restingIcon = hasFailed || !start ? Unplug : describeModel(start.model).icon;
  const label = isAnswer ? "Answer" : `Step ${number}`;

  return (
    <RailRow
      label={label}
      rail={rail}
      icon={isWorking ? LoaderCircle : restingIcon}
      tone={hasFailed ? "bad" : isWorking ? "accent" : "neutral"}
    >
      <div
        className={clsx(
          "rounded-lg border",
          isSelected ? "border-accent/60 bg-accent-soft/50" : "border-transparent hover:bg-sunken",
        )}
      >
        <RowButton id={rowId(run.id, row)} isSelected={isSelected} onSelect={onSelect}>
          <span className="flex min-w-0 flex-1 basis-56 items-baseline gap-2 text-xs">
            <span className="shrink-0 font-medium">{label}</span>
            <span
              className={clsx(
                "min-w-0 text-muted wrap-anywhere",
                end ? "line-clamp-2" : "whitespace-pre-wrap",
              )}
            >
              {reasoning && isDamaged(row.step) && <span className="italic">Before the fault: </span>}
              <Reasoning text={end ? clip(reasoning, TWO_LINES) : reasoning} />
              {isWorking &&
                !reasoning &&
                !text &&
                (start?.model.provider === "local" ? (
                  <Suspense>
                    <LocalWait />
                  </Suspense>
                ) : (
                  "Waiting for the model…"
                ))}
            </span>
          </span>
          {end?.type === "step-finished" && end.injected && <FaultBadge fault={end.injected} />}
          {isWorking && <Elapsed since={startedAt} />}
          {end && <Span from={startedAt} to={end.at} axis={axis} />}
          <span className="w-[18px] @max-md:hidden" />
        </RowButton>
      </div>
      <div className="flex flex-col gap-2 px-[11px] not-empty:pt-1">
        {retries.map(({ attempt, error, delayMs }) => (
          <Notice key={attempt} tone="warn">
            Request {attempt} failed ({error.status ?? error.code}), and is sent again after{" "}
            {formatDuration(delayMs)}.{end?.type !== "model-failed" && ` ${error.message}`}
          </Notice>
        ))}
        {body === undefined ? text && <Answer text={text} /> : body}
        {!end && status === "waiting" && <HandReplyForm run={run} step={number} />}
      </div>
    </RailRow>
  );
}
