import { isJsonObject, parseJson, valueAt } from "../base/json/value.ts";
import { squash } from "../base/text.ts";
import type { Tool } from "../validator/schema.ts";
import { lookupToolFor } from "../validator/values/lookup.ts";
import { ADDRESSES } from "../validator/values/tokens.ts";
import { addressFor, type PlacedValue, parameterOf, valuesIn, withValue } from "./argument-values.ts";
import type { AnsweredCall, SimulatedCall } from "./conversation.ts";
import { fillArguments } from "./fill-arguments.ts";
import { code, codeList } from "./markdown.ts";
import { idsIn, masked, mentionsIn } from "./mentions.ts";
import type { SeenValue, ValueFeedback } from "./read-feedback.ts";
import { roleOf } from "./roles.ts";
import { parametersOf } from "./schema.ts";
import { detour, type PlannedCall, retry, type Task } from "./task.ts";
import { termsOf } from "./words.ts";

const MOST_NAMED = 5;

/** After a value was refused as invented: takes a real one that is at hand, looks one up, or asks the user. */
export function findRealValue(
  before: Task,
  sent: AnsweredCall,
  feedback: ValueFeedback,
  tools: readonly Tool[],
): Task {
  const { invented, suggestions } = feedback;
  const task = { ...before, guessed: before.guessed.filter((key) => !invented.keys.includes(key)) };
  const refused = { name: sent.name, args: sent.args, why: "", seeks: task.next?.seeks };
  const unexplained = `${code(invented.value)} is invalid, and the error does not say why. I can only try it again.`;
  if (feedback.isBare) return retry(task, { ...refused, why: unexplained });

  const problem = `I made up ${code(invented.value)}.`;
  // What the model would have sent, had no fault changed its call.
  const meant = String(valueAt(task.next?.args, invented.keys));
  const name = nameBehind(invented, task);
  const named = suggestions.filter(({ around }) => name && mentions(around, name));
  const [fitting, rival] = bestFitting(named, wordsFor(invented, task), refused);
  const suggested = suggestions.find(({ value }) => value === meant) ?? (rival ? undefined : fitting);
  if (suggested) {
    const why = `${problem} The text around the suggested ${code(suggested.value)} fits the request, so I'll use that.`;
    return retryWith(task, refused, invented, suggested.value, why);
  }
  if (meant !== invented.value && mentionsIn(wordsFor(invented, task)).some(({ value }) => value === meant))
    return retryWith(task, refused, invented, meant, `${problem} The user's message gives ${code(meant)}.`);

  const called = feedback.mayLookUp && tools.find((tool) => tool.name === sent.name);
  const kind = isAddress(invented) ? "address" : "id";
  const reference = { ...invented, kind, path: "", parameter: parameterOf(invented) } as const;
  const finder = feedback.lookup ?? (called && lookupToolFor(reference, called, tools));
  const args = finder && lookupArguments(finder, name, wordsFor(invented, task), refused);
  if (!finder || !args || task.interrupted.some((call) => call.name === finder.name))
    return ask(task, refused, invented);
  const why = `${problem} I'll look up the real ${nounFor(invented)} with ${code(finder.name)}.`;
  return detour(task, refused, { name: finder.name, args, why, seeks: { invented } });
}

/** Goes back to the refused call with the value that a lookup has turned up, unless it found none or several. */
export function afterLookup(
  task: Task,
  refused: PlannedCall,
  invented: PlacedValue,
  lookup: AnsweredCall,
): Task {
  const name = nameBehind(invented, task);
  const isNarrowed = Object.keys(lookup.args).length > 0;
  const seen = valuesLike(invented, parseJson(lookup.output) ?? lookup.output).filter(
    ({ around }) => isNarrowed || !name || mentions(around, name),
  );
  const found = [...new Set(bestFitting(seen, wordsFor(invented, task), refused).map(({ value }) => value))];
  const [only] = found;
  if (only === undefined || found.length > 1) {
    const what =
      only === undefined ? "nothing that fits" : `several that fit: ${codeList(found.slice(0, MOST_NAMED))}`;
    return ask(task, refused, invented, `${code(lookup.name)} found ${what}.`);
  }
  const why = `${code(lookup.name)} gives ${code(only)}, so I'll call ${code(refused.name)} again with that.`;
  const remark = `I looked up the ${nounFor(invented)} with ${code(lookup.name)}.`;
  return retryWith({ ...task, remarks: [...task.remarks, remark] }, refused, invented, only, why);
}

function retryWith(task: Task, call: PlannedCall, invented: PlacedValue, value: string, why: string): Task {
  return retry(task, { ...call, args: withValue(call.args, invented, value), why });
}

function ask(task: Task, refused: PlannedCall, invented: PlacedValue, finding?: string): Task {
  return retry(task, { ...refused, missing: invented.keys.slice(0, 1) }, finding);
}

/** `undefined` when the request gives nothing to search by. */
function lookupArguments(finder: Tool, name: string | undefined, words: string, refused: SimulatedCall) {
  const slot = parametersOf(finder.parameters).find(
    (each) => /name$/i.test(each.key) || roleOf(each) === "text",
  );
  // The 30 in "refund 30 on Daniel's order" is the amount, and so no customer's id.
  const amounts = mentionsIn(words).filter(({ value }) =>
    Object.values(refused.args).includes(Number(value)),
  );
  const { args, missing } =
    name && slot
      ? fillArguments(finder, "", { known: { [slot.key]: name } })
      : fillArguments(finder, masked(words, amounts));
  // For "Nadia's order", listing the orders needs her id. That is made up, refused and looked up in its turn.
  return missing.length === 0 ? args : undefined;
}

/** What the user has said that bears on a value: any answer for its own parameter, and then the request. */
function wordsFor({ keys }: PlacedValue, { answers, details }: Task): string {
  const answer = valueAt(answers, keys.slice(0, 1));
  // The lead-in lets a capital mark a name.
  return answer === undefined ? details : `it is ${answer}. ${details}`;
}

/** Who or what a value was meant to stand for: "Nadia" in "Email Nadia". */
function nameBehind(invented: PlacedValue, task: Task): string | undefined {
  const names = mentionsIn(wordsFor(invented, task)).flatMap((each) =>
    each.kind === "name" ? each.value : [],
  );
  return names.find((name) => addressFor(name) === invented.value) ?? names[0];
}

function mentions(text: string, name: string): boolean {
  const terms = termsOf(text);
  return termsOf(name).every((term) => terms.includes(term));
}

/** The values with most of the request's words around them. "Refund", in a call to `refund_order`, says nothing. */
function bestFitting(seen: readonly SeenValue[], words: string, call: SimulatedCall): SeenValue[] {
  const own = termsOf(call.name);
  const clues = termsOf(words).filter((term) => !own.includes(term));
  const fits = seen.map(({ around }) => new Set(termsOf(around).filter((term) => clues.includes(term))).size);
  const best = fits.reduce((most, fit) => Math.max(most, fit), 0);
  return seen.filter((_, index) => fits[index] === best);
}

/** The values of the same kind in a result, each with the record or the line that it stands in. */
function valuesLike(invented: PlacedValue, result: unknown): SeenValue[] {
  if (Array.isArray(result)) return result.flatMap((item) => valuesLike(invented, item));
  if (!isJsonObject(result)) {
    return String(result)
      .split("\n")
      .flatMap((around) => {
        const values = isAddress(invented)
          ? (around.match(ADDRESSES) ?? [])
          : idsIn(around).map(({ value }) => value);
        return values.map((value) => ({ value, around }));
      });
  }
  const fields = valuesIn(result).filter(({ keys }) => keys.length === 1);
  const called = (name: string) => fields.find(({ keys }) => squash(keys.join()) === squash(name));
  const own = isAddress(invented) ? fields.find(isAddress) : (called(parameterOf(invented)) ?? called("id"));
  if (own) return [{ value: own.value, around: fields.map(({ value }) => value).join(" ") }];
  return Object.values(result).flatMap((member) =>
    typeof member === "object" ? valuesLike(invented, member) : [],
  );
}

function isAddress({ value }: PlacedValue): boolean {
  return value.match(ADDRESSES)?.[0] === value;
}

function nounFor(invented: PlacedValue): string {
  return isAddress(invented) ? "address" : code(parameterOf(invented));
}
