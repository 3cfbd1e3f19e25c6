import { type JsonObject, valueAt } from "../base/json/value.ts";
import type { Tool } from "../validator/schema.ts";
import { assignValues, candidatesIn, type ValueCandidate, valueFor } from "./assign-values.ts";
import { type Passage, passageFor, subjectOf } from "./free-text.ts";
import { addressFor, guessValue, suggestedValue } from "./guess-value.ts";
import { idsIn, type Mention } from "./mentions.ts";
import { PRONOUN } from "./phrasing.ts";
import { type Role, roleOf } from "./roles.ts";
import { choicesOf, flatten, numberOr, type Parameter, parametersOf, suits, typeOf } from "./schema.ts";
import { choicesNamed, flagNamed, placeNamed, spelledOut, wordBesideName } from "./stated-values.ts";

type Filled = {
  args: JsonObject;
  /** The required parameters whose values had to be made up. */
  guessed: string[];
};

export type EarlierValues = {
  /** Arguments from an earlier call, kept where the request gives nothing new. */
  known?: JsonObject;
  /** What "it" can refer to, most recent first. */
  earlier?: readonly string[];
  /** The parts of the same message that come before the request. */
  said?: string;
};

type FillState = {
  tool: Tool;
  request: string;
  earlier: readonly string[];
  said: string;
  /** The request's values that no parameter has taken yet. */
  pool: Set<ValueCandidate>;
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
  { known = {}, ...background }: EarlierValues = {},
): Filled {
  const state = startFilling(tool, request, background);
  const parameters = parametersOf(tool.parameters);
  const spelled = Object.entries(spelledOut(request)).filter(([key]) =>
    parameters.some((own) => own.key === key),
  );
  const open = parameters.filter(({ key }) => !spelled.some(([given]) => given === key));
  const args = { ...fillObject(open, state, known), ...Object.fromEntries(spelled) };
  return { args, guessed: state.guessed };
}

/** A value for one parameter of a tool, with no request to go by. */
export function blankValue(tool: Tool, parameter: Parameter): unknown {
  return fallback(parameter, startFilling(tool, "", {}));
}

function startFilling(tool: Tool, request: string, { earlier = [], said = "" }: EarlierValues): FillState {
  const pool = new Set(candidatesIn(request));
  return { tool, request, earlier, said, pool, unused: request, guessed: [], budget: 200 };
}

function fillObject(parameters: readonly Parameter[], state: FillState, known: JsonObject = {}): JsonObject {
  const assigned = assignValues(parameters.filter(takesMention), state.pool);
  for (const [key, mention] of assigned) state.unused = without(state.unused, mention, key);
  const entries = parameters.map((parameter) => {
    const mention = assigned.get(parameter.key);
    const kept = valueAt(known, [parameter.key]);
    const value =
      (mention ? mentioned(parameter, mention, state) : stated(parameter, state)) ??
      (kept !== undefined && suits(kept, parameter.schema) ? kept : undefined);
    return [parameter.key, value ?? (parameter.required ? fallback(parameter, state) : undefined)] as const;
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Given only a name where mail needs an address, it makes one up, as real models do. */
function mentioned(parameter: Parameter, mention: Mention, state: FillState): unknown {
  const { key, schema } = parameter;
  const isMail = /mail/i.test([key, schema.format, schema.description, state.tool.name].join());
  if (mention.kind !== "name" || roleOf(parameter) !== "email" || !isMail)
    return valueFor(parameter, mention);
  if (!state.guessed.includes(key)) state.guessed.push(key);
  return addressFor(mention.value);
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

/** A value that the request gives in words, such as an enum's choice or a flag. */
function stated(parameter: Parameter, state: FillState): unknown {
  const type = typeOf(parameter.schema);
  if (choicesOf(parameter.schema).length > 0) {
    return choicesNamed(parameter, state.request).find((choice) => suits(choice, { type }));
  }
  if (type === "boolean") return flagNamed(parameter, state.request);
  if (type === "array") return statedItems(parameter, state);
  if (type !== "string") return undefined;
  if (roleOf(parameter) === "path") return statedPath(parameter, state);
  return roleOf(parameter) === "text" ? statedText(parameter, state) : undefined;
}

/** Left without its optional path, "stage it" would stage everything. */
function statedPath(parameter: Parameter, state: FillState): string | undefined {
  const isMeant = !parameter.required && PRONOUN.test(state.request);
  return placeNamed(state.request) ?? (isMeant ? recall(parameter, state, false)?.value : undefined);
}

function statedText(parameter: Parameter, state: FillState): string | undefined {
  const passage = passageFor(parameter, state.unused, state.tool);
  if (passage) state.unused = without(state.unused, passage, parameter.key);
  return passage?.value;
}

function statedItems(parameter: Parameter, state: FillState): unknown[] | undefined {
  const item = { ...parameter, schema: flatten(parameter.schema.items, state.tool.parameters) };
  const items = takesMention(item) ? takeAll(item, state) : choicesNamed(item, state.request);
  return items.length > 0 ? items : undefined;
}

function takeAll(item: Parameter, state: FillState): unknown[] {
  const taken: ValueCandidate[] = [];
  const next = () => assignValues([item], state.pool).get(item.key);
  for (let mention = next(); mention; mention = next()) taken.push(mention);
  return taken
    .sort((first, second) => first.start - second.start)
    .map((mention) => mentioned(item, mention, state));
}

function fallback(parameter: Parameter, state: FillState): unknown {
  const { schema } = parameter;
  if (state.budget-- <= 0) return undefined;
  const suggested = suggestedValue(schema);
  if (suggested !== undefined) return suggested;
  if (typeOf(schema) === "object") return fillObject(parametersOf(schema, state.tool.parameters), state);
  if (typeOf(schema) === "array") {
    const item = { ...parameter, schema: flatten(schema.items, state.tool.parameters) };
    const length = Math.min(Math.max(numberOr(schema.minItems, 1), 1), numberOr(schema.maxItems, 20));
    return Array.from({ length }, () => fallback(item, state)).filter((value) => value !== undefined);
  }
  const inferred = takesMention(parameter) ? inferredValue(parameter, state) : undefined;
  if (inferred !== undefined) return inferred;
  if (!state.guessed.includes(parameter.key)) state.guessed.push(parameter.key);
  return guessValue(parameter);
}

/** The request's free text or, when it only says "it", a fitting value from earlier in the conversation. */
function inferredValue(parameter: Parameter, state: FillState): unknown {
  const role = roleOf(parameter);
  const named = role === "other" || role === "id" ? wordBesideName(parameter, state.unused) : undefined;
  if (named !== undefined) return named;
  const subject = subjectOf(state.unused, state.tool);
  const refersBack = subject === "" || /\b(?:it|that|them|first|same)\b/i.test(state.request);
  const recalled = refersBack || role === "id" ? recall(parameter, state, refersBack) : undefined;
  if (recalled) return valueFor(parameter, recalled);
  // Only free text can be a whole sentence.
  const isTooLong = role !== "text" && subject.split(" ").length > 3;
  if (subject === "" || isTooLong || !TAKES_SUBJECT.includes(role)) return undefined;
  state.unused = "";
  return role === "path" ? subject.replace(/ (?:file|directory|folder)$/i, "") : subject;
}

/** A value from earlier in the conversation. In "get order A-17, then cancel the order", both calls get the id. */
function recall(
  parameter: Parameter,
  { earlier, said }: FillState,
  refersBack: boolean,
): Mention | undefined {
  const optional = { ...parameter, required: false };
  const pools = [...(refersBack ? earlier.map(withoutKeys) : []), candidatesIn(said).reverse()];
  const convincing = pools
    .map((pool) => assignValues([optional], new Set(pool)).get(parameter.key))
    .find(Boolean);
  return convincing ?? (roleOf(parameter) === "id" ? idsIn(said).at(-1) : undefined);
}

/** The keys of a JSON text are quoted like its values, but only say what those are. */
function withoutKeys(text: string): ValueCandidate[] {
  return candidatesIn(text).filter(({ kind, end }) => kind !== "quoted" || text[end] !== ":");
}
