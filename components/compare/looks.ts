import { Check, CloudOff, type LucideIcon, Minus, RotateCcw, Square, TriangleAlert, X } from "lucide-react";
import { formatCount } from "@/lib/base/text.ts";
import { isRate, type MetricName } from "@/lib/compare/metrics.ts";
import type { RunScore } from "@/lib/compare/score-run.ts";
import type { BatchStatus } from "@/lib/contract/batches.ts";
import type { Tone } from "../ui/badge.tsx";
import { formatDuration } from "../ui/format.ts";

type Look = { label: string; tone: Tone; icon: LucideIcon };

/** A short label for a run's outcome. If several apply, the worst is used. */
export function outcomeOf(score: RunScore): Look {
  if (score.apart === "provider") return { label: "Provider failed", tone: "neutral", icon: CloudOff };
  if (score.apart) return { label: "Unfinished", tone: "neutral", icon: Square };
  if (score.called.length === 0) return { label: "No call", tone: "neutral", icon: Minus };
  if (score.invalidRan) return { label: "Invalid call ran", tone: "bad", icon: X };
  if (score.wrongTool && score.reachedExpected)
    return { label: "Right and wrong tool", tone: "warn", icon: TriangleAlert };
  if (score.wrongTool) return { label: "Wrong tool ran", tone: "bad", icon: X };
  if (score.recovered === false) return { label: "Not recovered", tone: "bad", icon: X };
  if (score.reachedExpected === false) return { label: "Missed", tone: "bad", icon: X };
  if (score.recovered) return { label: "Recovered", tone: "ok", icon: RotateCcw };
  return { label: "Valid at once", tone: "ok", icon: Check };
}

export const BATCH_STATUSES: Record<BatchStatus, { label: string; tone: Tone }> = {
  running: { label: "Running", tone: "accent" },
  paused: { label: "Paused", tone: "warn" },
  completed: { label: "Completed", tone: "neutral" },
  cancelled: { label: "Cancelled", tone: "neutral" },
};

export function formatFigure(metric: MetricName, value: number): string {
  if (isRate(metric)) return `${Math.round(value * 100)}%`;
  if (metric === "retries") return value.toFixed(2);
  return metric === "ms" ? formatDuration(value) : formatCount(Math.round(value));
}
