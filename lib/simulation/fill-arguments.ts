import { type JsonObject, valueAt } from "../base/json/value.ts";
import type { Tool } from "../validator/schema.ts";
import { assignValues, type Candidate, candidatesIn, valueFor } from "./assign-values.ts";
import { type Passage, passageFor, subjectOf } from "./free-text.ts";
import { guessValue, suggestedValue } from "./guess-value.ts";
import { idsIn, type Mention } from "./mentions.ts";
import { PRONOUN } from "./phrasing.ts";
import { type Role, roleOf } from "./roles.ts";
import { choicesOf, flatten, numberOr, type Parameter, parametersOf, suits, typeOf } from "./schema.ts";
import { choicesNamed, flagNamed, placeNamed, spelledOut, wordBesideName } from "./stated.ts";

type Filled = {
  args: JsonObject;
  /** The required parameters whose values had to be made up. */
  guessed: string[];
};

export type Background = {
  /** Arguments from an earlier call, kept where the request gives nothing new. */
  known?: JsonObject;
  /** What "it" can refer to, most recent first. */
  earlier?: readonly string[];
  /** The parts of the same message that come before the request. */
  said?: string;
};

type Filling = {
  tool: Tool;
  request: string;
  earlier: readonly string[];
  said: string;
  /** The request's values that no parameter has taken yet. */
  pool: Set<Candidate>;
  /** The request at its own length, with blanks for the text that parameters have taken. */
  unused: string;
  guessed: string[];
  /** How many more values may be made. A schema can require itself, or a million items. */
  budget: number;
};

const TAKES_SUBJECT: Role[] = ["text", "expression", "path", "place", "other"];

/** Arguments for a tool, from the request where it gives them and from the schema where it does not. */
export function fillArguments(
  tool: Tool,
  request: string,
  { known = {}, ...background }: Background = {},
): Filled {
  const filling = startFilling(tool, request, background);
  const parameters = parametersOf(tool.parameters);
  const spelled = Object.entries(spelledOut(request)).filter(([key]) =>
    parameters.some((own) => own.key === key),
  );
  const open = parameters.filter(({ key }) => !spelled.some(([given]) => given === key));
  const args = { ...fillObject(open, filling, known), ...Object.fromEntries(spelled) };
  return { args, guessed: filling.guessed };
}

/** A value for one parameter of a tool, with no request to go by. */
export function blankValue(tool: Tool, parameter: Parameter): unknown {
  return fallback(parameter, startFilling(tool, "", {}));
}

function startFilling(tool: Tool, request: string, { earlier = [], said = "" }: Background): Filling {
  const pool = new Set(candidatesIn(request));
  return { tool, request, earlier, said, pool, unused: request, guessed: [], budget: 200 };
}

function fillObject(parameters: readonly Parameter[], filling: Filling, known: JsonObject = {}): JsonObject {
  const assigned = assignValues(parameters.filter(takesMention), filling.pool);
  for (const [key, mention] of assigned) filling.unused = without(filling.unused, mention, key);
  const entries = parameters.map((parameter) => {
    const mention = assigned.get(parameter.key);
    const kept = valueAt(known, [parameter.key]);
    const value =
      (mention ? valueFor(parameter, mention) : stated(parameter, filling)) ??
      (kept !== undefined && suits(kept, parameter.schema) ? kept : undefined);
    return [parameter.key, value ?? (parameter.required ? fallback(parameter, filling) : undefined)] as const;
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Blanks out a value, along with its parameter's name if that comes just before it. */
function without(text: string, { start, end }: Passage, key: string): string {
  const from = text.slice(0, start).toLowerCase().endsWith(` ${key.toLowerCase()} `)
    ? start - key.length - 1
    : start;
  return text.slice(0, from) + " ".repeat(end - from) + text.slice(end);
}

function takesMention({ schema }: Parameter): boolean {
  return choicesOf(schema).length === 0 && ["string", "number", "integer"].includes(typeOf(schema));
}

/** What the request says about a parameter in words rather than with a value of its own. */
function stated(parameter: Parameter, filling: Filling): unknown {
  const type = typeOf(parameter.schema);
  if (choicesOf(parameter.schema).length > 0) {
    return choicesNamed(parameter, filling.request).find((choice) => suits(choice, { type }));
  }
  if (type === "boolean") return flagNamed(parameter, filling.request);
  if (type === "array") return statedItems(parameter, filling);
  if (type !== "string") return undefined;
  if (roleOf(parameter) === "path") return statedPath(parameter, filling);
  return roleOf(parameter) === "text" ? statedText(parameter, filling) : undefined;
}

/** Left without its optional path, "stage it" would stage everything. */
function statedPath(parameter: Parameter, filling: Filling): string | undefined {
  const isMeant = !parameter.required && PRONOUN.test(filling.request);
  return placeNamed(filling.request) ?? (isMeant ? recall(parameter, filling, false)?.value : undefined);
}

function statedText(parameter: Parameter, filling: Filling): string | undefined {
  const passage = passageFor(parameter, filling.unused, filling.tool);
  if (passage) filling.unused = without(filling.unused, passage, parameter.key);
  return passage?.value;
}

function statedItems(parameter: Parameter, filling: Filling): unknown[] | undefined {
  const item = { ...parameter, schema: flatten(parameter.schema.items, filling.tool.parameters) };
  const items = takesMention(item) ? takeAll(item, filling.pool) : choicesNamed(item, filling.request);
  return items.length > 0 ? items : undefined;
}

function takeAll(item: Parameter, pool: Set<Candidate>): unknown[] {
  const taken: Candidate[] = [];
  const next = () => assignValues([item], pool).get(item.key);
  for (let mention = next(); mention; mention = next()) taken.push(mention);
  return taken.sort((first, second) => first.start - second.start).map((mention) => valueFor(item, mention));
}

function fallback(parameter: Parameter, filling: Filling): unknown {
  const { schema } = parameter;
  if (filling.budget-- <= 0) return undefined;
  const suggested = suggestedValue(schema);
  if (suggested !== undefined) return suggested;
  if (typeOf(schema) === "object") return fillObject(parametersOf(schema, filling.tool.parameters), filling);
  if (typeOf(schema) === "array") {
    const item = { ...parameter, schema: flatten(schema.items, filling.tool.parameters) };
    const length = Math.min(Math.max(numberOr(schema.minItems, 1), 1), numberOr(schema.maxItems, 20));
    return Array.from({ length }, () => fallback(item, filling)).filter((value) => value !== undefined);
  }
  const inferred = takesMention(parameter) ? inferredValue(parameter, filling) : undefined;
  if (inferred !== undefined) return inferred;
  if (!filling.guessed.includes(parameter.key)) filling.guessed.push(parameter.key);
  return guessValue(parameter);
}

/** The request's free text or, when it only says "it", a fitting value from earlier in the conversation. */
function inferredValue(parameter: Parameter, filling: Filling): unknown {
  const role = roleOf(parameter);
  const named = role === "other" || role === "id" ? wordBesideName(parameter, filling.unused) : undefined;
  if (named !== undefined) return named;
  const subject = subjectOf(filling.unused, filling.tool);
  const refersBack = subject === "" || /\b(?:it|that|them|first|same)\b/i.test(filling.request);
  const recalled = refersBack || role === "id" ? recall(parameter, filling, refersBack) : undefined;
  if (recalled) return valueFor(parameter, recalled);
  // Only free text can be a whole sentence.
  const isTooLong = role !== "text" && subject.split(" ").length > 3;
  if (subject === "" || isTooLong || !TAKES_SUBJECT.includes(role)) return undefined;
  filling.unused = "";
  return role === "path" ? subject.replace(/ (?:file|directory|folder)$/i, "") : subject;
}

/** A value from before. What a message is about need be named only once, so its id serves every later part. */
function recall(parameter: Parameter, { earlier, said }: Filling, refersBack: boolean): Mention | undefined {
  const optional = { ...parameter, required: false };
  const pools = [...(refersBack ? earlier.map(candidatesIn) : []), candidatesIn(said).reverse()];
  const convincing = pools
    .map((pool) => assignValues([optional], new Set(pool)).get(parameter.key))
    .find(Boolean);
  return convincing ?? (roleOf(parameter) === "id" ? idsIn(said).at(-1) : undefined);
}
