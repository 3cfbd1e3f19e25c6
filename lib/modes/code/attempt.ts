import type { EventOf, ModeEvent } from "../../events/schema.ts";
import { modeEventsOf, type Step, type Timeline } from "../../events/timeline.ts";
import type { CodeFinding, Output } from "./events.ts";
import { FINDINGS, STAGES, type Stage } from "./vocabulary.ts";

/** A step's code, with the event of each point that it has reached. */
export type CodeAttempt = {
  requested?: EventOf<"code-requested">;
  claimed?: EventOf<"code-claimed">;
  finished?: EventOf<"code-finished">;
  imports: EventOf<"import-rejected">[];
  /** The first finding that is an error. */
  failure?: CodeFinding;
} & Record<Output["stream"], string>;

export function codeAttemptOf(timeline: Timeline, step: number): CodeAttempt {
  const inStep = <Type extends ModeEvent["type"]>(type: Type): EventOf<Type>[] =>
    modeEventsOf(timeline, type).filter((event) => "step" in event && event.step === step);
  const printed = (wanted: Output["stream"]): string =>
    inStep("code-output")
      .flatMap(({ stream, text }) => (stream === wanted ? text : []))
      .join("");
  const [finished] = inStep("code-finished");
  return {
    requested: inStep("code-requested")[0],
    claimed: inStep("code-claimed")[0],
    finished,
    imports: inStep("import-rejected"),
    failure: finished?.findings.find(({ code }) => FINDINGS[code].isError),
    stdout: printed("stdout"),
    stderr: printed("stderr"),
  };
}

export type StageState = "passed" | "warned" | "failed" | "open" | "not reached";

/** How far a step has come. `open` is the stage that it is in, or was in when the run ended. */
export function stagesOf(step: Step, attempt: CodeAttempt, isRunning = false): Record<Stage, StageState> {
  const { finished, failure, requested, stdout, stderr } = attempt;
  // Code that neither prints nor calls leaves no event, so only its tab knows that it is running.
  const hasRun = isRunning || step.attempts.length > 0 || stdout + stderr !== "";
  const current: Stage = hasRun ? "execute" : requested ? "validate" : "generate";
  // An invented import that only running could reveal has passed validation.
  const reached = Math.max(STAGES.indexOf(failure ? FINDINGS[failure.code].stage : current), hasRun ? 2 : 0);

  const stateOf = (stage: Stage): StageState => {
    const index = STAGES.indexOf(stage);
    if (!finished?.result && index > reached) return "not reached";
    if (!finished?.result && index === reached)
      return failure || step.end?.type === "model-failed" ? "failed" : "open";
    const remarks = finished?.findings.map(({ code }) => FINDINGS[code]) ?? [];
    return remarks.some((each) => each.stage === stage && !each.isError) ? "warned" : "passed";
  };
  return Object.fromEntries(STAGES.map((stage) => [stage, stateOf(stage)])) as Record<Stage, StageState>;
}
