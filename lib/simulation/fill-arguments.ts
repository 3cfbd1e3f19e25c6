import { type JsonObject, valueAt } from "../base/json/value.ts";
import type { Tool } from "../validator/schema.ts";
import { addressFor } from "./argument-values.ts";
import { assignValues, candidatesIn, type ValueCandidate, valueFor } from "./assign-values.ts";
import { isPartOfName, type Passage, passageFor, subjectOf } from "./free-text.ts";
import { idsIn, type Mention } from "./mentions.ts";
import { DICTATION, withoutCourtesy } from "./phrasing.ts";
import { isIdName, roleOf } from "./roles.ts";
import { choicesOf, flatten, missingFrom, type Parameter, parametersOf, suits, typeOf } from "./schema.ts";
import { choicesNamed, flagNamed, placeNamed, spelledOut } from "./stated-values.ts";
import { acts } from "./tool-index.ts";
import { actionOf } from "./words.ts";

type Filled = {
  args: JsonObject;
  /** The parameters whose values are made up. */
  guessed: string[];
  /** The required parameters that have no value. */
  missing: string[];
};

export type EarlierValues = {
  /** Arguments from an earlier call, kept where the request gives nothing new. */
  known?: JsonObject;
  /** What "it" can refer to, most recent first. */
  earlier?: readonly string[];
  /** The parts of the same message that come before the request. */
  said?: string;
  /** What the last call has read, for "mail it to Bob". */
  found?: string;
  /** Left without its optional path, "stage it" or "stage only the test file" would stage everything. */
  needsPath?: boolean;
};

type FillState = EarlierValues & {
  tool: Tool;
  request: string;
  /** The request's values that no parameter has taken yet. */
  pool: Set<ValueCandidate>;
  /** The request at its own length, with blanks for the text that parameters have taken. */
  unused: string;
  guessed: string[];
  /** How many more values may be sought. A schema can require itself. */
  budget: number;
};

/** What sets a text apart from a verb's object: "remember that I pay" has one, and "commit my work" has none. */
const CLAUSE = /\b(?:that|(?:me|us) to|about|i|we|is|are)\b|:/i;
const FORWARDING = /^\w+ (?:it|that|this|them|the (?:result|answer)s?) to\b/i;

/** Arguments for a tool, from the request where it gives them, and else from the schema's defaults. */
export function fillArguments(tool: Tool, request: string, background: EarlierValues = {}): Filled {
  // In "post to Slack", "Slack" chose the tool. In "email Bob that I wrote to Sam", Sam is no recipient.
  const all = candidatesIn(request).filter(
    ({ kind, value }) => kind !== "name" || !isPartOfName(value, tool),
  );
  const people = all.filter(({ kind }) => kind === "name" || kind === "email");
  const isDictated = ({ start }: Mention) =>
    acts(tool) && DICTATION.test(request.slice(people[0]?.end, start));
  const pool = new Set(all.filter((each) => !people.includes(each) || !isDictated(each)));
  const state: FillState = { ...background, tool, request, pool, unused: request, guessed: [], budget: 200 };
  const parameters = parametersOf(tool.parameters);
  for (const each of parameters) each.required ||= !!background.needsPath && roleOf(each) === "path";
  const spelled = Object.entries(spelledOut(request)).filter(([key]) =>
    parameters.some((own) => own.key === key),
  );
  const open = parameters.filter(({ key }) => !spelled.some(([given]) => given === key));
  const args = { ...fillObject(open, state, background.known), ...Object.fromEntries(spelled) };
  return { args, guessed: state.guessed, missing: missingFrom(args, parameters) };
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
  if (roleOf(parameter) === "path") return placeNamed(state.request, "directory");
  if (roleOf(parameter) === "place" && parameter.required) return placeNamed(state.unused, "town");
  return roleOf(parameter) === "text" ? statedText(parameter, state) : undefined;
}

function statedText(parameter: Parameter, state: FillState): string | undefined {
  const passage = passageFor(parameter, state.unused, state.tool);
  if (passage) state.unused = without(state.unused, passage, parameter.key);
  const isForwarded = actionOf(state.tool.name) === "send" && FORWARDING.test(withoutCourtesy(state.request));
  return passage?.value ?? (isForwarded && parameter.required ? state.found : undefined);
}

function statedItems(parameter: Parameter, state: FillState): unknown[] | undefined {
  const item = { ...parameter, schema: flatten(parameter.schema.items, state.tool.parameters) };
  const taken: ValueCandidate[] = [];
  const next = () => takesMention(item) && assignValues([item], state.pool).get(item.key);
  for (let mention = next(); mention; mention = next()) taken.push(mention);
  const values = taken.sort((a, b) => a.start - b.start).map((mention) => mentioned(item, mention, state));
  const items = [...values, ...choicesNamed(item, state.request)];
  return items.length > 0 ? items : undefined;
}

function fallback(parameter: Parameter, state: FillState): unknown {
  const { schema } = parameter;
  if (state.budget-- <= 0) return undefined;
  if (schema.default !== undefined && suits(schema.default, schema)) return schema.default;
  if (choicesOf(schema).length === 1) return choicesOf(schema)[0];
  if (typeOf(schema) === "object") {
    const members = parametersOf(schema, state.tool.parameters);
    const object = fillObject(members, state);
    return missingFrom(object, members).length === 0 ? object : undefined;
  }
  if (!takesMention(parameter)) return undefined;
  const inferred = inferredValue(parameter, state);
  const hasName = /id$/i.test(parameter.key) && [...state.pool].some(({ kind }) => kind === "name");
  if (inferred !== undefined || !hasName) return inferred;
  // Given a name in place of an id, it makes the id up, as real models do.
  state.guessed.push(parameter.key);
  return typeOf(schema) === "string" ? "1" : 1;
}

/** The request's free text or, when it only says "it", a fitting value from earlier in the conversation. */
function inferredValue(parameter: Parameter, state: FillState): unknown {
  const role = roleOf(parameter);
  const subject = subjectOf(state.unused, state.tool);
  const refersBack = subject === "" || /\b(?:it|that|them|first|same)\b/i.test(state.request);
  // An amount or a text belongs to the request that gave it.
  const isKept = isIdName(parameter.key) || (refersBack && role !== "number" && role !== "text");
  const recalled = isKept && recall(parameter, state, refersBack);
  if (recalled) return valueFor(parameter, recalled);
  if (subject === "" || !takesSubject(parameter, subject, state)) return undefined;
  state.unused = "";
  return subject;
}

/** Leftover words will do to look something up by. What is written, sent or run has to be given as such. */
function takesSubject(parameter: Parameter, subject: string, { tool, request }: FillState): boolean {
  const role = roleOf(parameter);
  if (role !== "text") return role === "other" && subject.split(" ").length <= 3 && !acts(tool);
  if (parameter.key === "code") return /[(=]/.test(subject);
  return !acts(tool) || CLAUSE.test(withoutCourtesy(request));
}

/** A value from earlier in the conversation. In "get order A-17, then cancel the order", both calls get the id. */
function recall(parameter: Parameter, state: FillState, refersBack: boolean): Mention | undefined {
  const { earlier = [], said = "", tool } = state;
  const take = (pool: Set<ValueCandidate>) =>
    assignValues([{ ...parameter, required: false }], pool).get(parameter.key);
  for (const pool of refersBack ? earlier.map((text) => new Set(recalledFrom(text, parameter))) : []) {
    const [first, second] = [take(pool), take(pool)];
    // Reading the first of a list is harmless, and cancelling it is not.
    if (first) return second && second.value !== first.value && acts(tool) ? undefined : first;
  }
  return (
    take(new Set(candidatesIn(said).reverse())) ??
    (roleOf(parameter) === "id" ? idsIn(said).at(-1) : undefined)
  );
}

/** The values in a JSON text. Its keys only say what those are, and a `customer_id` is no `order_id`. */
function recalledFrom(text: string, { key }: Parameter): ValueCandidate[] {
  return candidatesIn(text).filter(({ kind, start, end }) => {
    const [, label = key] = /"(\w+(?:_id|Id))":$/.exec(text.slice(0, start)) ?? [];
    return label === key && (kind !== "quoted" || text[end] !== ":");
  });
}
