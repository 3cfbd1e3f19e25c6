import { isJsonObject } from "../../validator/json/value.ts";
import type { Tool } from "../../validator/schema.ts";
import { wordsOf } from "../../validator/text.ts";
import { innerKind, type MentionKind, masked, mentionsIn } from "./mentions.ts";
import {
  type Action,
  actionOf,
  actionOfTerm,
  changesThings,
  contentWords,
  inPlainWords,
  stem,
  synonymsOf,
  termsOf,
} from "./words.ts";

export type Match = {
  tool: Tool;
  /** From 0 to 1: how much of the request speaks for the tool. It is not a probability. */
  confidence: number;
  /** The request's words that counted most. */
  words: string[];
};

/** Under this confidence, a tool does not fit a request. */
export const FITS = 0.2;

/** `verb` is the first word of a description. */
const WEIGHT = { name: 1, verb: 0.8, description: 0.45, parameter: 0.25, synonym: 0.6 };

/** These open requests of every kind. */
const PLAIN_VERBS = new Set(["get", "show", "see", "check", "look"]);

/** A value says what a request is about even when no word does. */
const HINTS: Partial<Record<MentionKind, Record<string, number>>> = {
  url: { url: 0.8, web: 0.4 },
  path: { file: 0.8, path: 0.5 },
  email: { email: 0.6 },
  expression: { calculate: 1, calculator: 1, arithmetic: 1, expression: 1, math: 0.5 },
};

type Entry = { tool: Tool; name: string[]; action: Action | undefined; weights: Map<string, number> };
type Index = { entries: Entry[]; rarity: (term: string) => number };
/** `source` is the text in the request that gave rise to the term. */
type Clue = { source: string; term: string; synonyms: string[]; weight: number; isCommonVerb: boolean };

const indexes = new WeakMap<readonly Tool[], Index>();

/** The tool that fits a request best, if any fits. */
export function matchTool(request: string, tools: readonly Tool[]): Match | undefined {
  return rankTools(request, tools).find(({ confidence }) => confidence >= FITS);
}

/** Every tool that shares a word with a request, best first. Ties keep catalog order. */
export function rankTools(request: string, tools: readonly Tool[]): Match[] {
  const index = indexes.get(tools) ?? indexOf(tools);
  indexes.set(tools, index);
  const plain = inPlainWords(request);
  const clues = cluesIn(plain);
  const wanted = actionWanted(plain);
  return index.entries
    .map((entry) => score(entry, clues, wanted, index))
    .filter(({ confidence }) => confidence > 0)
    .sort((first, second) => second.confidence - first.confidence);
}

function indexOf(tools: readonly Tool[]): Index {
  const entries = tools.map(entryFor);
  const counts = new Map<string, number>();
  for (const { weights } of entries) {
    for (const term of weights.keys()) counts.set(term, (counts.get(term) ?? 0) + 1);
  }
  // A word that every tool has tells them apart poorly, but still shows that the request is on topic.
  const rarity = (term: string) => 1 - (0.8 * Math.log(counts.get(term) ?? 1)) / Math.log(tools.length + 2);
  return { entries, rarity };
}

function entryFor(tool: Tool): Entry {
  const name = [...new Set(termsOf(tool.name))];
  const [verb = ""] = tool.description?.trim().split(/\s/, 1) ?? [];
  const properties = tool.parameters?.properties;
  const parameters = Object.entries(isJsonObject(properties) ? properties : {}).flatMap(([key, schema]) => [
    key,
    ...(isJsonObject(schema) && Array.isArray(schema.enum) ? schema.enum.slice(0, 30) : []),
  ]);
  const weighted = (terms: string[], weight: number) => terms.map((term) => [term, weight] as const);
  const weights = new Map([
    ...weighted(termsOf(parameters.join(" ")), WEIGHT.parameter),
    ...weighted(termsOf(tool.description?.slice(0, 400) ?? ""), WEIGHT.description),
    ...weighted(termsOf(verb), WEIGHT.verb),
    ...weighted(name, WEIGHT.name),
  ]);
  return { tool, name, action: actionOf(`${tool.name} ${verb}`), weights };
}

function cluesIn(request: string): Clue[] {
  const values = mentionsIn(request).filter(({ kind }) => kind === "quoted" || kind in HINTS);
  const [opening] = wordsOf(request);
  const clues = new Map<string, Clue>();

  function add(word: string, weight: number, source = word): void {
    const term = stem(word);
    const isCommonVerb = word === opening && actionOfTerm(term) !== undefined;
    // An opening verb of its own, such as "stage" or "remember", says most about what is wanted.
    const emphasis = PLAIN_VERBS.has(word) ? 0.35 : word === opening && !isCommonVerb ? 2 : 1;
    const synonyms = synonymsOf(word).map(stem);
    if (!clues.has(term))
      clues.set(term, { source, term, synonyms, weight: weight * emphasis, isCommonVerb });
  }

  for (const word of contentWords(masked(request, values))) add(word, 1);
  for (const mention of values) {
    for (const [word, weight] of Object.entries(HINTS[innerKind(mention)] ?? {}))
      add(word, weight, mention.value);
    if (mention.kind === "quoted") for (const word of contentWords(mention.value)) add(word, 0.2);
  }
  return [...clues.values()];
}

/** What a clue is worth to a tool, and which of the tool's terms it meets. */
function worthOf({ term, synonyms }: Clue, { weights }: Entry): [term: string, worth: number] | undefined {
  const exact = weights.get(term);
  if (exact) return [term, exact];
  for (const synonym of synonyms) {
    const weight = weights.get(synonym) ?? 0;
    // The verbs of reading are many, and only loosely alike.
    const likeness = actionOfTerm(synonym) === "read" ? WEIGHT.synonym / 3 : WEIGHT.synonym;
    if (weight >= WEIGHT.verb) return [synonym, weight * likeness];
  }
  return undefined;
}

/** A request leads with its verb, and a question without one asks to read. */
function actionWanted(request: string): Action | undefined {
  if (/^\W*(?:what|which|who|where|when|how|is|are|does|did)\b/i.test(request)) return "read";
  return actionOfTerm(termsOf(request)[0] ?? "");
}

function score(entry: Entry, clues: readonly Clue[], wanted: Action | undefined, { rarity }: Index): Match {
  // Each of the tool's terms counts once, however many of the request's words lead to it.
  const hits = new Map<string, Clue & { value: number }>();
  for (const clue of clues) {
    const [term, worth] = worthOf(clue, entry) ?? ["", 0];
    const value = worth && worth * clue.weight * rarity(term);
    if (value > (hits.get(term)?.value ?? 0)) hits.set(term, { ...clue, value });
  }
  const found = [...hits.values()].sort((first, second) => second.value - first.value);
  const evidence = found.reduce((sum, { value }) => sum + value, 0);
  const covered = entry.name.filter((term) => hits.has(term)).length / Math.max(1, entry.name.length);
  // A verb says little without its object: "delete the file" is no reason to delete a user.
  const needsObject = covered === 0 || (covered < 1 && changesThings(wanted));
  const isVerbAlone = needsObject && found.every(({ isCommonVerb }) => isCommonVerb);
  const strength =
    (isVerbAlone ? evidence / 6 : evidence) * (0.75 + 0.5 * covered) * agreement(wanted, entry);
  return {
    tool: entry.tool,
    confidence: 1 - Math.exp(-strength),
    words: [...new Set(found.map(({ source }) => source))].slice(0, 3),
  };
}

/** Sharing a noun is not enough: "delete the file" must pick neither `read_file` nor `write_file`. */
function agreement(wanted: Action | undefined, { action, weights }: Entry): number {
  if (wanted === undefined) return changesThings(action) ? 0.85 : 1;
  if (wanted === action) return 1.1;
  if (!changesThings(wanted) && !changesThings(action)) return 1;
  if (wanted === "delete" || action === "delete") return offers(weights, wanted) ? 0.7 : 0.15;
  if (action === undefined) return 1;
  return changesThings(wanted) === changesThings(action) || offers(weights, wanted) ? 0.7 : 0.4;
}

function offers(weights: ReadonlyMap<string, number>, action: Action): boolean {
  return [...weights.keys()].some((term) => actionOfTerm(term) === action);
}
