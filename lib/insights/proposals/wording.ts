import { byFrequency, groupBy } from "../../base/collections.ts";
import { nameList } from "../../base/name-list.ts";
import { clip } from "../../base/text.ts";
import { type CelType, isWord, type Observed } from "./observe.ts";
import { has, hasFailed, hasWorked, type Trait } from "./pattern.ts";
import type { FoundPattern } from "./search.ts";

const TYPE_NAMES: Record<CelType, string> = {
  string: "text",
  double: "a number",
  bool: "true or false",
  list: "a list",
  map: "an object",
  null_type: "null",
};
const MOST_OFFERED = 10;
const FEWEST_SEQUELS = 2;
/** In code points, of which a rule's message surely holds this many. */
const MESSAGE_LENGTH = 990;

export const code = (name: string): string => `\`${name}\``;
export const listTools = (names: readonly string[]): string => nameList(names.map(code));

function either(values: readonly unknown[], most = values.length): string {
  const shown = values.slice(0, most).map((value) => JSON.stringify(value));
  const last = values.length > most ? `${values.length - most} more` : shown.pop();
  return shown.length > 0 ? `${shown.join(", ")} or ${last}` : `${last}`;
}

/** It completes "when …", and lists at most that many values. */
export function clauseOf(traits: readonly Trait[], most?: number): string {
  return traits.map((trait) => clauseFor(trait, most)).join(" and ");
}

function clauseFor(trait: Trait, most?: number): string {
  if (trait.kind === "repeat") return "the same call has just failed";
  if (trait.kind === "empty") return "it has no arguments";
  const name = code(trait.parameter.name);
  switch (trait.kind) {
    case "values":
      return `${name} is ${either(trait.values, most)}`;
    case "choices":
      return `${name} is not ${either(trait.values, most)}`;
    case "type":
      return `${name} is ${TYPE_NAMES[trait.type]}`;
    case "limit": {
      const [word, more] = trait.operator.startsWith(">") ? ["above", "more"] : ["below", "less"];
      return `${name} is ${trait.operator.endsWith("=") ? `${trait.limit} or ${more}` : `${word} ${trait.limit}`}`;
    }
    case "reference":
      return `nobody has given ${name}`;
    default:
      return `${name} is ${trait.kind}`;
  }
}

/** What the model is told: what fails, and what works in its place. It quotes no tool, whose text may be anyone's. */
export function messageFor({ traits, tools }: FoundPattern, calls: readonly Observed[]): string {
  const isOwn = ({ tool }: Observed) => tools.includes(tool.name);
  const hasAll = (call: Observed) => traits.every((trait) => has(call, trait));
  // Where models went on to another tool with the same values, and that worked, the tool was the mistake.
  const sequels = [...groupBy(calls, ({ conversation }) => conversation).values()].flatMap((own) => {
    const failure = own.findLastIndex((call) => hasFailed(call) && isOwn(call) && hasAll(call));
    const next = failure < 0 ? undefined : own[failure + 1];
    return next && hasWorked(next) && !isOwn(next) && hasAll(next) ? next.tool.name : [];
  });
  // A tool that often fails with these values too is no way out.
  const isReliable = (name: string): boolean => {
    const tried = calls.filter((call) => call.tool.name === name && hasAll(call));
    return 4 * tried.filter(hasFailed).length <= tried.length;
  };
  const sequel = traits.every(({ kind }) => kind === "values")
    ? byFrequency(sequels).find(isReliable)
    : undefined;
  const successes = calls.filter((call) => hasWorked(call) && isOwn(call));
  const simplest = traits.filter(({ kind }) => kind === "missing" || kind === "given");
  const remedies =
    sequel && sequels.filter((name) => name === sequel).length >= FEWEST_SEQUELS
      ? [`call ${code(sequel)}`]
      : (simplest.length > 0 ? simplest : traits).flatMap((trait) => {
          const isAlike = (call: Observed) => traits.every((other) => has(call, other) === (other !== trait));
          return remediesFor(trait, successes.filter(isAlike));
        });
  const advice = remedies.join(", or ") || "try something else, or ask the user";
  return clip(`This tool fails when ${clauseOf(traits)}. Instead, ${advice}.`, MESSAGE_LENGTH);
}

/** `alike` are the calls that worked, and differ from the pattern in this trait alone. */
function remediesFor(trait: Trait, alike: readonly Observed[]): string[] {
  if (trait.kind === "repeat" || alike.length === 0) return [];
  if (trait.kind === "empty") return ["pass the parameters that it needs"];
  const name = code(trait.parameter.name);
  const passed = alike.flatMap((call) => call.passed.get(trait.parameter) ?? []);
  const omission = passed.length < alike.length ? [`leave ${name} out`] : [];
  switch (trait.kind) {
    case "missing":
      return [`pass ${name}`];
    case "given":
      return omission;
    case "limit":
      return [`set ${name} to at ${trait.operator.startsWith(">") ? "most" : "least"} ${trait.safe}`];
    case "type": {
      const [usual] = byFrequency(passed.flatMap(({ type }) => type ?? []));
      return usual ? [`pass ${name} as ${TYPE_NAMES[usual]}`] : omission;
    }
    case "choices":
      return ["use one of those", ...omission];
    default: {
      // Names and other data of one conversation are not for the next to see.
      const good = byFrequency(passed.flatMap(({ items }) => items));
      const areChoices =
        good.length <= MOST_OFFERED && good.every((each) => isWord(each) || typeof each === "boolean");
      if (good.length === 0) return omission;
      return [areChoices ? `set ${name} to ${either(good)}` : `use another ${name}`, ...omission];
    }
  }
}
