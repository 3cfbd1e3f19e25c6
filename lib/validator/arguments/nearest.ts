import { distance } from "fastest-levenshtein";
import { isJsonNumber } from "../../base/json/numbers.ts";
import { isJsonObject } from "../../base/json/value.ts";
import { LIMITS } from "../../base/limits.ts";
import { squash, wordsOf } from "../../base/text.ts";
import type { UnknownKey } from "./shape.ts";

/** The one choice that a wrong name or value is closest to. On a tie, or with none close, it says nothing. */
export function nearest(wrong: string, choices: readonly string[]): string | undefined {
  if (wrong.length > LIMITS.scoredNameLength) return undefined;
  const [best, second] = choices
    .map((choice) => ({ choice, closeness: closeness(wrong, choice) }))
    .filter((entry) => entry.closeness > 0)
    .sort((first, other) => other.closeness - first.closeness);
  return best && best.closeness !== second?.closeness ? best.choice : undefined;
}

/** In falling order: the same letters, a typo, an abbreviation, shared words. */
function closeness(wrong: string, choice: string): number {
  const [a, b] = [squash(wrong), squash(choice)];
  if (a === "" || b === "") return 0;
  const longest = Math.max(a.length, b.length);
  const edits = distance(a, b);
  if (edits <= longest / 3 || isSwap(a, b, edits)) return 3 - edits / longest;
  if (a.startsWith(b) || b.startsWith(a)) return 2 - edits / longest;
  const [wrongWords, choiceWords] = [new Set(wordsOf(wrong)), new Set(wordsOf(choice))];
  const shared = [...wrongWords].filter((word) => choiceWords.has(word)).length;
  return shared / (wrongWords.size + choiceWords.size - shared);
}

function isSwap(a: string, b: string, edits: number): boolean {
  return edits === 2 && a.length > 3 && [...a].sort().join() === [...b].sort().join();
}

/**
 * Whether a key is so close to a parameter that it was surely meant for it: a typo, or unless `typosOnly`, the
 * same words with some added, dropped, moved or cut short (`days` for `days_back`, `max_res` for `max_results`).
 */
export function isNear(key: string, parameter: string, typosOnly: boolean): boolean {
  if (key.length > LIMITS.scoredNameLength) return false;
  const [a, b] = [squash(key), squash(parameter)];
  // `line2` beside `line1` is one more of a kind.
  if (a === "" || b === "" || (a !== b && a.replace(/\d+$/, "1") === b.replace(/\d+$/, "1"))) return false;
  const edits = distance(a, b);
  if (edits <= Math.max(a.length, b.length) / 4 || isSwap(a, b, edits)) return true;
  if (typosOnly) return false;
  const abbreviates = (short: string, long: string) =>
    short.length < 3 ? short === long : long.startsWith(short);
  const isWithin = (some: string[], all: string[]) =>
    some.every((word) => all.some((other) => abbreviates(word, other) || abbreviates(other, word)));
  const [keyWords, parameterWords] = [wordsOf(key), wordsOf(parameter)];
  return isWithin(keyWords, parameterWords) || isWithin(parameterWords, keyWords);
}

/** For the unknown keys of one object, the absent parameter that each one probably means. */
export function intendedKeys(unknown: readonly UnknownKey[]): Map<string, string> {
  const intended = new Map<string, string>();
  const [first] = unknown;
  if (!first) return intended;
  const { shape, object } = first;
  const absent = new Set(shape.absentFrom(object));
  const fittingFor = (key: string) => [...absent].filter((each) => !areIdsOfUnlikeThings(key, each));
  for (const { key } of unknown) {
    const match = nearest(key, fittingFor(key));
    if (match !== undefined && absent.delete(match)) intended.set(key, match);
  }

  // If one unknown key remains and one required parameter of its type is missing, the key probably means it.
  const [leftOver, ...otherKeys] = unknown.filter(({ key }) => !intended.has(key));
  if (!leftOver || otherKeys.length > 0) return intended;
  const [missing, ...otherMissing] = fittingFor(leftOver.key).filter(
    (key) => shape.required.has(key) && couldHold(shape.declared.get(key) ?? [], object[leftOver.key]),
  );
  if (missing !== undefined && otherMissing.length === 0) intended.set(leftOver.key, missing);
  return intended;
}

/** A `customer_id` is not a misnamed `order_id`: the same value under that name would be a wrong record's. */
function areIdsOfUnlikeThings(key: string, parameter: string): boolean {
  const [first, second] = [key, parameter].map((name) => /^(.+) ids?$/.exec(wordsOf(name).join(" "))?.[1]);
  return first !== undefined && second !== undefined && nearest(first, [second]) === undefined;
}

function couldHold(schemas: readonly unknown[], value: unknown): boolean {
  const types = schemas.filter(isJsonObject).flatMap((schema) => schema.type ?? []);
  const type = Array.isArray(value) ? "array" : isJsonNumber(value) ? "number" : typeof value;
  return types.length === 0 || types.includes(type) || (type === "number" && types.includes("integer"));
}
