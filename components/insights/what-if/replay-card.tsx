import clsx from "clsx";
import { Check, CircleCheck, Equal, Play, RotateCw, Square, TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef } from "react";
import { formatCount, plural } from "@/lib/base/text.ts";
import type { Replay } from "@/lib/contract/insights.ts";
import { TONES } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { ErrorNotice, Notice } from "../../ui/notice.tsx";
import { ProgressBar } from "../../ui/progress-bar.tsx";
import { openReplayCalls, ReplayCallsSheet, ReplayTable } from "./replay-result.tsx";
import type { WhatIf } from "./use-what-if.ts";
import { verdictOn } from "./verdict.ts";

const ICONS = { warn: TriangleAlert, ok: CircleCheck, neutral: Equal };

type Props = { whatIf: WhatIf; calls: number; label: ReactNode };

/** Replays the draft, and shows what it would do. Only a draft whose result is in view can be applied. */
export function ReplayCard({ whatIf, calls, label }: Props) {
  const { replaying, applying } = whatIf;
  const { replay, isStarting } = replaying;
  const card = useRef<HTMLElement>(null);
  // A proposal far down the page starts a replay too.
  useEffect(() => {
    if (isStarting) card.current?.scrollIntoView({ block: "nearest" });
  }, [isStarting]);
  return (
    <section
      ref={card}
      aria-label="Replay"
      className="flex scroll-mt-4 flex-col gap-3 rounded-xl border bg-surface p-4"
    >
      {replay?.status === "done" ? (
        <>
          <Verdict replay={replay} whatIf={whatIf} />
          <ReplayTable replay={replay} />
          <div className="flex flex-wrap items-center gap-2 text-xs text-muted">
            {label}
            <span className="mr-auto">
              Replayed over {plural(replay.total, "call")}
              {calls === replay.total ? "." : `. There are now ${formatCount(calls)}.`}
            </span>
            <Button small variant="ghost" icon={RotateCw} onClick={whatIf.replay}>
              Replay again
            </Button>
          </div>
          <ReplayCallsSheet workspaceId={whatIf.saved.id} replay={replay} label={label} />
        </>
      ) : replay?.status === "running" ? (
        <div className="flex min-h-8 items-center gap-3">
          <span role="status" className="font-medium">
            Replaying
          </span>
          <ProgressBar label="Replayed" done={replay.done} total={replay.total} />
          <span className="text-xs text-muted tabular-nums">
            {Math.floor((100 * replay.done) / Math.max(1, replay.total))}%
          </span>
          <Button small icon={Square} onClick={replaying.cancel}>
            Cancel
          </Button>
        </div>
      ) : (
        <div className="flex flex-wrap items-center gap-3">
          <p role="status" className="flex-1 basis-56 text-muted">
            {replay?.status === "cancelled" && "The replay was cancelled. "}
            {replaying.isOutdated && "The draft or the workspace has changed since the last replay. "}
            {calls > 0
              ? "Replay the draft to see what it would catch and block. Then you can apply it."
              : "There are no calls to replay it over. Drop a log here first."}
          </p>
          <Button
            variant="primary"
            icon={Play}
            busy={isStarting}
            disabled={calls === 0}
            onClick={whatIf.replay}
          >
            Replay {plural(calls, "call")}
          </Button>
        </div>
      )}
      {replay?.status === "failed" && <Notice tone="bad">The replay failed. {replay.error}</Notice>}
      <ErrorNotice error={replaying.error} />
      {applying.error && <Notice tone="bad">Not applied. {applying.error.message}</Notice>}
    </section>
  );
}

function Verdict({ replay, whatIf }: { replay: Replay; whatIf: WhatIf }) {
  const id = useId();
  const { headline, details, tone } = verdictOn(replay);
  const { worked } = replay.added;
  const Icon = ICONS[tone];
  return (
    <div className={clsx("flex flex-wrap items-center gap-x-6 gap-y-3 rounded-lg px-4 py-3", TONES[tone])}>
      <div id={id} role="status" className="flex min-w-0 flex-1 basis-80 gap-2.5">
        <Icon aria-hidden className="mt-1 size-4" />
        <div>
          <p className="text-base font-semibold">{headline}</p>
          <p className="text-ink empty:hidden">{details}</p>
        </div>
      </div>
      <div className="ml-auto flex flex-wrap gap-2 text-ink">
        {worked > 0 && (
          <Button variant="primary" onClick={() => openReplayCalls("added", "worked")}>
            {worked === 1 ? "See that call" : `See those ${formatCount(worked)}`}
          </Button>
        )}
        <Button
          variant={tone === "warn" ? "secondary" : "primary"}
          icon={Check}
          aria-describedby={id}
          busy={whatIf.applying.isPending}
          onClick={() => whatIf.applying.mutate()}
        >
          {tone === "warn" ? "Apply anyway" : "Apply"}
        </Button>
      </div>
    </div>
  );
}
