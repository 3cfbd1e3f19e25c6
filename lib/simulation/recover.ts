import { isSame } from "../base/json/value.ts";
import { seededRandom } from "../base/random.ts";
import { capitalize, wordsOf } from "../base/text.ts";
import type { Tool } from "../validator/schema.ts";
import type { AnsweredCall } from "./conversation.ts";
import { fillArguments } from "./fill-arguments.ts";
import { fixArguments } from "./fix-arguments.ts";
import { code, codeList, plain } from "./markdown.ts";
import { MIN_CONFIDENCE, rankTools } from "./match-tool.ts";
import { afterSearch, lookForFile } from "./missing-file.ts";
import { type ArgumentError, readFeedback } from "./read-feedback.ts";
import { afterLookup, findRealValue } from "./real-value.ts";
import { missingFrom, parametersOf } from "./schema.ts";
import { detour, giveUp, type PlannedCall, retry, type Task } from "./task.ts";
import { acts } from "./tool-index.ts";

export type DecisionContext = { tools: readonly Tool[]; seed: number };

/** A task whose call has just been answered. `sent` differs from `meant` when a fault changed the call. */
type AnsweredTask = DecisionContext & { task: Task; meant: PlannedCall; sent: AnsweredCall };

/** Ends the loop when the caller has no retry limit of its own. */
const MOST_ATTEMPTS = 20;

/** What a task does next, now that its call has been answered. */
export function afterAttempt(before: Task, sent: AnsweredCall, context: DecisionContext): Task {
  if (!before.next) return before;
  const task = { ...before, attempts: [...before.attempts, sent] };
  const answered = { ...context, task, meant: before.next, sent };
  if (sent.ok) return afterSuccess(answered);
  if (task.isInvented)
    return giveUp(
      task,
      `I cannot do that. I made up ${code(before.next.name)}, and I try no other tool in its place. If one of my tools fits, ask for it by name.`,
    );
  if (task.attempts.length >= MOST_ATTEMPTS)
    return giveUp(task, "None of my calls worked, so I stopped trying.");

  const feedback = readFeedback(sent, context.tools);
  const called = code(sent.name);
  switch (feedback.kind) {
    case "unknown-tool":
      if (feedback.offered.length === 0) return guessName(answered);
      return chooseFrom(feedback.offered, feedback.areSuggestions, `${called} does not exist`, answered);
    case "forbidden":
      return chooseFrom(feedback.offered, false, `${called} is not allowed for this request`, answered);
    case "too-early":
      return callFirst(feedback.offered, answered);
    case "bad-arguments":
      return correct(feedback.errors, answered);
    case "unreadable":
      return retry(
        task,
        callTo(sent.name, "My arguments did not arrive as whole JSON, so I'll send them again.", answered),
      );
    case "invented-value":
      return findRealValue(task, sent, feedback, context.tools);
    case "rule":
      return giveUp(task, `A rule stopped this, and I will not work around it. ${plain(feedback.reason)}`);
    case "denied":
      return giveUp(task, `You denied the call to ${called}, so I did not run it.`);
    case "failed":
      return (
        lookForFile(task, sent, feedback.error, context.tools) ??
        giveUp(task, `I could not do that. ${called} failed with: ${plain(feedback.error)}`)
      );
  }
}

function afterSuccess({ task, meant, sent }: AnsweredTask): Task {
  const resumed = task.interrupted.at(-1);
  if (!resumed) return { ...task, next: undefined, result: sent };
  const rest = { ...task, interrupted: task.interrupted.slice(0, -1) };
  if (meant.seeks && "invented" in meant.seeks) return afterLookup(rest, resumed, meant.seeks.invented, sent);
  if (meant.seeks) return afterSearch(rest, resumed, meant.seeks, sent);
  const why = `${code(sent.name)} has succeeded, so I can go back to ${code(resumed.name)}.`;
  return retry(rest, { ...resumed, why }, `I had to call ${code(sent.name)} first.`);
}

/** A call to a tool that the feedback has named. Its arguments come from the request, as they did before. */
function callTo(name: string, why: string, { task, meant, sent, tools }: AnsweredTask): PlannedCall {
  if (name === meant.name) return { ...meant, why };
  const tool = tools.find((known) => known.name === name);
  const { args, missing } = tool
    ? fillArguments(tool, task.details, { known: sent.args })
    : { ...sent, missing: [] };
  return { name, args, missing, why, seeks: meant.seeks };
}

/** Takes the offered tool that fits best. When none fits, it trusts a suggestion that only reads, and never a list. */
function chooseFrom(
  offered: readonly Tool[],
  areSuggestions: boolean,
  problem: string,
  answered: AnsweredTask,
): Task {
  const { task, meant, tools } = answered;
  // While calling a prerequisite, the user's words describe the interrupted call and not this one.
  const goal = task.interrupted.length > 0 ? wordsOf(meant.name).join(" ") : task.request;
  const untried = offered.filter(({ name }) => !task.attempts.some((attempt) => attempt.name === name));
  const open = untried.length > 0 ? untried : offered;
  const best = rankTools(goal, tools).find(
    ({ tool, confidence }) => confidence >= MIN_CONFIDENCE && open.includes(tool),
  );
  if (best) {
    const source = areSuggestions ? "Of the suggestions" : "Of the tools listed";
    const why = `${problem}. ${source}, ${code(best.tool.name)} fits the request best.`;
    return retry(task, callTo(best.tool.name, why, answered));
  }
  const first = areSuggestions && open.find((tool) => !acts(tool));
  if (!first) return giveUp(task, `${problem}, and none of the tools that I was offered fits.`);
  const why = `${problem}. The feedback suggests ${code(first.name)}, so I'll go with that.`;
  const doubt = `I used ${code(first.name)} because it was suggested, but it may not be what you asked for.`;
  return retry(task, callTo(first.name, why, answered), doubt);
}

/** With no names to go on, the model respells its own wrong name. It never checks a guess against its tools. */
function guessName({ task, meant, sent, seed }: AnsweredTask): Task {
  const tried = task.attempts.map(({ name }) => name);
  const [first = sent.name] = tried.slice(task.attempts.findLastIndex(({ ok }) => ok) + 1);
  const words = wordsOf(first);
  const variants = [
    wordsOf(first.split(/[.:/]/).at(-1) ?? "").join("_"),
    words.map((word, index) => (index === 0 ? word : capitalize(word))).join(""),
    words.toReversed().join("_"),
    words.join("-"),
  ];
  const guess = seededRandom(seed, first)
    .shuffled(variants)
    .find((name) => name && !tried.includes(name));
  const problem = `${code(sent.name)} does not exist, and the error names no other tool.`;
  const why = guess
    ? `${problem} Perhaps it is spelt ${code(guess)}.`
    : `${problem} I can only try it again.`;
  return retry(task, { name: guess ?? sent.name, args: sent.args, why, seeks: meant.seeks });
}

function callFirst(needed: readonly Tool[], answered: AnsweredTask): Task {
  const { task, sent } = answered;
  const tool = needed.find(
    ({ name }) => !task.attempts.some((attempt) => attempt.ok && attempt.name === name),
  );
  if (!tool || task.interrupted.some(({ name }) => name === tool.name)) {
    return giveUp(task, `I could not meet the prerequisites of ${code(sent.name)}.`);
  }
  if (task.forbidden?.includes(tool.name))
    return giveUp(task, `${code(sent.name)} needs ${code(tool.name)} first, which you told me not to use.`);
  const given = Object.entries(sent.args).filter(([key]) => task.answers?.[key]);
  const { args, missing } = fillArguments(tool, task.details, { known: Object.fromEntries(given) });
  const why = `${code(sent.name)} has to wait for ${code(tool.name)}, so I'll call that first.`;
  return detour(task, sent, { name: tool.name, args, missing, why });
}

function correct(errors: readonly ArgumentError[], answered: AnsweredTask): Task {
  const { task, sent, tools } = answered;
  const tool = tools.find(({ name }) => name === sent.name) ?? { name: sent.name };
  const faulted = codeList([...new Set(errors.map(({ keys }) => keys.join(".")))]);
  const why = `The feedback finds fault with ${faulted}, so I'll correct that and keep the rest.`;
  const call = callTo(sent.name, why, answered);
  const args = fixArguments(sent.args, call.args, errors);
  // What the user asked for is not changed or dropped to suit the tool.
  const needed = parametersOf(tool.parameters).map((each) => ({
    ...each,
    required: each.required || each.key in call.args,
  }));
  const missing = missingFrom(args, needed);
  if (missing.length > 0)
    return retry(
      task,
      { ...call, args, missing },
      `The call was refused: ${plain(errors[0]?.message ?? "")}.`,
    );
  const wasRefused = task.attempts.some(
    (attempt) => !attempt.ok && attempt.name === sent.name && isSame(attempt.args, args),
  );
  if (wasRefused)
    return giveUp(task, `I could not find a value for ${faulted} that ${code(sent.name)} accepts.`);
  return retry(task, { ...call, args });
}
