import { parseExact, stringifyExact } from "../../base/json/exact.ts";
import type { CheckResult } from "../../contract/lessons.ts";
import { catchFailure } from "../../formats/failure.ts";
import { type CallTrial, flawOf, meets } from "../../lessons/checks.ts";
import { readLessonFile } from "../../lessons/file.ts";
import { judgeRecording, trialOf } from "../../lessons/judge.ts";
import type { KnobValues, Lesson, OwnLesson } from "../../lessons/schema.ts";
import { labelOf, settingOf } from "../../lessons/settings.ts";
import { setupOf } from "../../lessons/setup.ts";
import { resolvePolicy } from "../../validator/policy.ts";
import { invalidRequest } from "../errors.ts";
import { judgeSampleLog, resultOnLog } from "./sample-log.ts";

// A lesson may be as large as a request, so it is read and judged on a thread. It comes and goes as JSON text.

/** Tells the caller of a file or a setting that cannot be read. */
export function orRefusal<Value>(read: () => Value): Value {
  const outcome = catchFailure(() => ({ value: read() }));
  return "value" in outcome ? outcome.value : invalidRequest(outcome.error);
}

export function tryLesson(json: string): CallTrial {
  return orRefusal(() => trialOf(parseExact(json)));
}

/** Refuses a lesson that could not be completed, or that is complete as it begins. */
export function vetLesson(json: string): void {
  const { predictions, answer, knobs, checks }: OwnLesson = parseExact(json);
  if (answer >= predictions.length) invalidRequest("The answer must be one of the predictions.");
  for (const keys of [knobs.map(({ id }) => id), knobs.map(labelOf)]) {
    const twice = keys.find((key, at) => keys.indexOf(key) !== at);
    if (twice !== undefined) invalidRequest(`The setting '${twice}' is listed twice.`);
  }
  const idle = knobs.find((knob) => settingOf(knob).needsModel);
  if (idle) invalidRequest(`The setting '${labelOf(idle)}' changes no verdict on a recorded call.`);
  const flaw = flawOf(checks, tryLesson(json));
  if (flaw) invalidRequest(flaw);
}

export function readLesson(file: Uint8Array): string {
  return stringifyExact(orRefusal(() => readLessonFile(file)));
}

/** The result of each check that needs no run, and `null` for the others. */
export async function judgeLesson(json: string, settings: KnobValues): Promise<string> {
  const lesson: Lesson = parseExact(json);
  const setup = orRefusal(() => setupOf(lesson, settings));
  const { gates } = resolvePolicy(setup.policy);
  const recorded = lesson.recording ? judgeRecording(setup, lesson.recording) : [];
  const logged = lesson.checks.some((check) => "tool" in check) ? (await judgeSampleLog(setup)).counted : [];
  return stringifyExact(
    lesson.checks.map((check): CheckResult | null => {
      if ("tool" in check) return resultOnLog(check, logged);
      const found = "callId" in check && recorded.find(({ call }) => call.callId === check.callId);
      if (!found) return null;
      const { call, judgement, outcome } = found;
      return {
        passed: meets(outcome, check.expect),
        call: { name: call.name, arguments: call.arguments },
        judgement,
        gates,
      };
    }),
  );
}
