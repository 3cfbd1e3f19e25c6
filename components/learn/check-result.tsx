import { Check as CheckIcon, Minus, X } from "lucide-react";
import type { Check } from "@/lib/samples/lessons/lesson.ts";
import { Badge } from "../ui/badge.tsx";
import { InlineCode } from "../ui/inline-code.tsx";
import { LessonRun } from "./lesson-run.tsx";

export type CheckStatus = "unchecked" | "running" | "passed" | "failed";

const LOOKS = {
  unchecked: { label: "Not checked", tone: "neutral", icon: Minus },
  running: { label: "Running", tone: "accent", icon: Minus },
  passed: { label: "Passes", tone: "ok", icon: CheckIcon },
  failed: { label: "Fails", tone: "bad", icon: X },
} as const;

/** One check: its goal, and the run that it was judged on. */
export function CheckResult({
  check,
  status,
  runId,
}: {
  check: Check;
  status: CheckStatus;
  runId: string | undefined;
}) {
  const { label, ...look } = LOOKS[status];
  return (
    <li className="rounded-xl border">
      <p
        role="status"
        className="flex items-center justify-between gap-3 rounded-xl bg-surface px-4 py-3 text-base font-semibold"
      >
        <span>
          <InlineCode text={check.goal} />
        </span>
        <Badge {...look}>{label}</Badge>
      </p>
      {runId && (
        <div className="border-t p-4">
          <LessonRun id={runId} />
        </div>
      )}
    </li>
  );
}
