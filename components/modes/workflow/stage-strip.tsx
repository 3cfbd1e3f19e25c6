import type { WorkflowProblem } from "@/lib/modes/workflow/check/schema.ts";
import { Strip } from "../../ui/strip.tsx";

const STAGES = [
  ["parse", "parse"],
  ["precheck", "pre-check"],
  ["validation", "full validation"],
] as const;

/** How far a workflow got. */
export function WorkflowStageStrip({
  problems,
  precheck,
}: {
  problems: WorkflowProblem[];
  precheck: boolean;
}) {
  const failed = STAGES.map(([stage]) => problems.some((problem) => problem.stage === stage));
  const checks = STAGES.map(([stage, label], index) => {
    const unfailed = failed.slice(0, index).includes(true) ? "not reached" : "passed";
    const state = stage === "precheck" && !precheck ? "off" : failed[index] ? "failed" : unfailed;
    return [label, state] as const;
  });
  return <Strip checks={checks} />;
}
