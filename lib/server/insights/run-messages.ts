import { asText } from "../../base/json/value.ts";
import { clip } from "../../base/text.ts";
import { acceptanceOf, answerTo, rejectionOf, successOf } from "../../events/attempts.ts";
import { modelName } from "../../events/origin.ts";
import type { Attempt, Timeline } from "../../events/timeline.ts";
import { describeRepairs, type Recorded } from "../../insights/calls.ts";
import type { LoggedMessage } from "../../logs/log.ts";

const FEEDBACK_LENGTH = 1_000;
const NOT_RUN = "This call was not run.";

/**
 * A run's replies as a log would have them, with each call as the model sent it. `nameOf` gives the catalog's name for
 * one that a provider had changed. A call that went on to an agent has no answer here: its next request brings that.
 */
export function repliesOf(
  runId: string,
  { start, steps, end }: Timeline,
  nameOf: (name: string) => string,
): { messages: LoggedMessage[]; recorded: Recorded[] } {
  const recorded: Recorded[] = [];
  const isAnsweredElsewhere = ({ proposed }: Attempt) =>
    start?.proxy?.mode === "observe" || end?.callIds?.includes(proposed.callId);

  function answersTo(attempt: Attempt): LoggedMessage[] {
    const { outcome, proposed } = attempt;
    const { callId } = proposed;
    const rejected = rejectionOf(attempt);
    const rejection = rejected && {
      gate: rejected.gate,
      code: rejected.code,
      rule: rejected.rule,
      issues: rejected.issues.slice(0, 1),
      feedback: clip(rejected.feedback, FEEDBACK_LENGTH),
    };
    const stopped = !outcome && !isAnsweredElsewhere(attempt);
    const repair = describeRepairs(acceptanceOf(attempt)?.repairs);
    const ranRepaired = repair ? start?.proxy?.mode !== "observe" : undefined;
    recorded.push({ runId, callId, rejection, repair, ranRepaired, stopped: stopped || undefined });
    if (stopped) return [{ role: "tool", callId, text: answerTo(attempt)?.text ?? NOT_RUN, isError: true }];
    if (outcome?.type === "tool-failed")
      return [{ role: "tool", callId, text: outcome.error, isError: true }];
    return outcome
      ? [{ role: "tool", callId, text: asText(successOf(attempt)?.result ?? null), isError: false }]
      : [];
  }

  const messages = steps.flatMap(({ end: finish, text, attempts }): LoggedMessage[] => {
    if (finish?.type !== "step-finished") return [];
    const judged = attempts.filter(({ verdict }) => verdict);
    const calls = judged.map(({ proposed }) => ({
      id: proposed.callId,
      name: nameOf(proposed.name),
      arguments: proposed.arguments,
    }));
    const model = start && modelName(start.model);
    return [{ role: "assistant", text, calls, at: finish.at, model }, ...judged.flatMap(answersTo)];
  });
  return { messages, recorded };
}
