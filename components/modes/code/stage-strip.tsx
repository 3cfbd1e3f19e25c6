import type { StageState } from "@/lib/modes/code/attempt.ts";
import { STAGES, type Stage } from "@/lib/modes/code/vocabulary.ts";
import { Strip } from "../../ui/strip.tsx";

export function CodeStageStrip({
  stages,
  hasEnded,
}: {
  stages: Record<Stage, StageState>;
  hasEnded: boolean;
}) {
  const stateOf = (stage: Stage) => (stages[stage] === "open" && hasEnded ? "stopped" : stages[stage]);
  return <Strip checks={STAGES.map((stage) => [stage, stateOf(stage)])} />;
}
