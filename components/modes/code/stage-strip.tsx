import clsx from "clsx";
import { Check, LoaderCircle, type LucideIcon, Minus, Square, TriangleAlert, X } from "lucide-react";
import type { StageState } from "@/lib/events/modes/code-attempt.ts";
import { STAGES, type Stage } from "@/lib/events/modes/code-vocabulary.ts";
import { TONES } from "../../ui/badge.tsx";

const LOOKS: Record<StageState | "stopped", { icon: LucideIcon; classes: string }> = {
  passed: { icon: Check, classes: TONES.ok },
  warned: { icon: TriangleAlert, classes: TONES.warn },
  failed: { icon: X, classes: "bg-bad text-surface" },
  open: { icon: LoaderCircle, classes: `${TONES.accent} motion-safe:[&>svg]:animate-spin` },
  stopped: { icon: Square, classes: TONES.neutral },
  "not reached": { icon: Minus, classes: TONES.neutral },
};

export function StageStrip({ stages, hasEnded }: { stages: Record<Stage, StageState>; hasEnded: boolean }) {
  return (
    <ol aria-label="Stages" className="flex w-fit gap-px overflow-hidden rounded text-2xs font-medium">
      {STAGES.map((stage) => {
        const state = stages[stage] === "open" && hasEnded ? "stopped" : stages[stage];
        const { icon: Icon, classes } = LOOKS[state];
        return (
          <li
            key={stage}
            title={`${stage}: ${state}`}
            className={clsx("relative flex h-5 items-center gap-0.5 px-1.5", classes)}
          >
            <Icon aria-hidden className="size-3" />
            {stage}
            <span className="sr-only">: {state}. </span>
          </li>
        );
      })}
    </ol>
  );
}
