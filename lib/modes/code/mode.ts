import { isToolQuery } from "../../base/tool-query.ts";
import { rejectionOf } from "../../events/attempts.ts";
import type { Ending } from "../../events/schema.ts";
import { modeEventsOf, type Step, type Timeline } from "../../events/timeline.ts";
import { exhaustion, failed } from "../../guard/ending.ts";
import { type RunContext, timelinesOf } from "../../run/context.ts";
import type { Mode } from "../../run/mode.ts";
import { propose } from "../../run/propose.ts";
import { classify, contextOf, settle } from "../../run/settle.ts";
import { codeAttemptOf } from "./attempt.ts";
import { damageCode } from "./damage.ts";
import { ANSWERED, fallbackFor } from "./fallback.ts";
import { feedbackFor } from "./feedback.ts";
import { judgeImport } from "./imports.ts";
import { messagesWithResults, systemPrompt } from "./prompt.ts";
import { codeIn } from "./python/reply.ts";
import { decideCode } from "./simulated/decide.ts";
import { type CodeToolbox, codeToolboxFor } from "./toolbox.ts";
import { FINDINGS } from "./vocabulary.ts";

type CodeRun = RunContext & { toolbox: CodeToolbox };

const inCode = (run: RunContext): CodeRun => ({ ...run, toolbox: codeToolboxFor(run.config, run.toolbox) });

/** The model writes Python, and a page runs it. The server never does: it judges the calls and the report. */
export const codeMode: Mode = {
  async settle(run) {
    const { journal, start, config } = run;
    await classify(run);
    const step = journal.timeline.steps.at(-1);
    if (step?.end?.type === "step-finished") await settleCode(inCode(run), step, step.end.finishReason);

    const ending = journal.timeline.status === "running" && endingOf(run);
    if (ending && ending.status === "failed" && isToolQuery(start.prompt))
      journal.record(fallbackFor(config.tools, whyFailed(journal.timeline, ending)));
  },
  ending: endingOf,
  simulate: decideCode,
  propose(run) {
    const { modules, shown } = inCode(run).toolbox;
    return propose(run, {
      system: systemPrompt(run.config.instructions, modules, run.start.prompt),
      tools: [],
      messages: messagesWithResults(timelinesOf(run), shown),
      damage: (text, fault) => damageCode(text, fault, modules),
    });
  },
};

async function settleCode(run: CodeRun, { number: step, text }: Step, finishReason: string): Promise<void> {
  const { journal } = run;
  const { requested, finished } = codeAttemptOf(journal.timeline, step);
  if (finished) {
    rejectIfFailed(run);
  } else if (requested) {
    await settle(run);
    if (journal.timeline.status === "running" && !abortIn(journal.timeline))
      journal.record({ type: "code-awaited", step });
  } else if (finishReason === "length") {
    // The first half of a program may parse, and do half of the work.
    const message = "The reply stopped at the model's output limit, so its code was not run.";
    journal.record({ type: "code-finished", step, findings: [{ code: "cut-off", message }] });
    rejectIfFailed(run);
  } else if (isPlainProse(text)) {
    // Starting Python only to say so would take seconds.
    journal.record({
      type: "code-finished",
      step,
      findings: [{ code: "prose", message: "The reply holds no Python code." }],
    });
    rejectIfFailed(run);
  } else {
    journal.record({ type: "code-requested", step, code: codeIn(text) });
  }
}

/** A sentence with no assignment, call, import, fence or indented line in it. Anything less plain is left to Python. */
function isPlainProse(text: string): boolean {
  return /^\p{Lu}[\p{L}'’]*,? /u.test(text) && !/[=(]|\bimport\b|```|\n[ \t]/.test(text);
}

function rejectIfFailed(run: CodeRun): void {
  const { journal, toolbox } = run;
  const step = journal.timeline.steps.at(-1) as Step;
  const { number } = step;
  const { finished, failure } = codeAttemptOf(journal.timeline, number);
  if (!finished || !failure || failure.code === "unavailable") return;
  const rejections = finished.findings.flatMap(({ imported }) =>
    imported ? judgeImport(number, imported, toolbox, contextOf(run)) : [],
  );
  journal.recordAll(rejections);
  const feedback = feedbackFor(step, codeAttemptOf(journal.timeline, number), toolbox.shown);
  journal.record({ type: "reply-rejected", step: number, code: failure.code, feedback });
}

function endingOf({ journal: { timeline }, toolbox }: RunContext): Ending | undefined {
  const step = timeline.steps.at(-1);
  if (!step) return undefined;
  const { finished, failure } = codeAttemptOf(timeline, step.number);
  if (finished?.result || modeEventsOf(timeline, "code-fallback").length > 0) return ANSWERED;
  if (step.end?.type === "model-failed") return failed("model-error", step.end.error.message);
  if (failure?.code === "unavailable") return failed("internal-error", failure.message);
  return abortIn(timeline) ?? exhaustion(timeline.steps, toolbox.validator.policy.maxRetries);
}

/** A violation that allows no retry ends the run at once, so the code cannot catch it and go on. */
function abortIn({ steps }: Timeline): Ending | undefined {
  const rejections = steps.at(-1)?.attempts.map(rejectionOf);
  const fatal = rejections?.find((rejection) => rejection?.retryable === false);
  return fatal && failed("aborted", fatal.feedback);
}

function whyFailed(timeline: Timeline, { message = "" }: Ending): string {
  const { failure } = codeAttemptOf(timeline, timeline.steps.length);
  return failure && failure.code !== "unavailable" ? `${FINDINGS[failure.code].label}. ${message}` : message;
}
