import clsx from "clsx";
import { Check, CircleSlash, Minus, X } from "lucide-react";
import type { WorkflowProblem } from "@/lib/validator/workflow/schema.ts";
import { Badge } from "../../ui/badge.tsx";

const STAGES = [
  ["parse", "parse"],
  ["precheck", "pre-check"],
  ["validation", "full validation"],
] as const;

const LOOKS = {
  passed: { icon: Check, tone: "ok" },
  failed: { icon: X, tone: "bad" },
  "not reached": { icon: Minus, tone: "neutral" },
  off: { icon: CircleSlash, tone: "neutral" },
} as const;

/** How far a workflow got. */
export function StageStrip({ problems, precheck }: { problems: WorkflowProblem[]; precheck: boolean }) {
  const failed = STAGES.map(([stage]) => problems.some((problem) => problem.stage === stage));
  return (
    <span className="flex flex-wrap gap-1">
      {STAGES.map(([stage, label], index) => {
        const unfailed = failed.slice(0, index).includes(true) ? "not reached" : "passed";
        const state = stage === "precheck" && !precheck ? "off" : failed[index] ? "failed" : unfailed;
        return (
          <Badge
            key={stage}
            {...LOOKS[state]}
            title={`${label}: ${state}`}
            className={clsx("relative", state === "off" && "line-through")}
          >
            {label}
            <span className="sr-only">: {state}. </span>
          </Badge>
        );
      })}
    </span>
  );
}
