import { isJsonObject } from "../../validator/json/value.ts";
import type { Tool } from "../../validator/schema.ts";
import { innerKind, type MentionKind, masked, mentionsIn } from "./mentions.ts";
import {
  type Action,
  actionOf,
  actionOfTerm,
  changesThings,
  contentWords,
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
export const FITS = 0.25;

const WEIGHT = { name: 1, description: 0.45, parameter: 0.25, synonym: 0.6, plainVerb: 0.35 };

/** A value says what a request is about even when no word does. */
const HINTS: Partial<Record<MentionKind, Record<string, number>>> = {
  url: { url: 0.8, web: 0.4 },
  path: { file: 0.8, path: 0.5 },
  email: { email: 0.6 },
  expression: { calculate: 1, calculator: 1, arithmetic: 1, expression: 1, math: 0.5 },
};

type Entry = { tool: Tool; name: string[]; action: Action | undefined; weights: Map<string, number> };
type Index = { entries: Entry[]; rarity: (term: string) => number };
type Clue = { word: string; term: string; synonyms: string[]; weight: number };

const indexes = new WeakMap<readonly Tool[], Index>();

/** The tool that fits a request best, if any fits. */
export function matchTool(request: string, tools: readonly Tool[]): Match | undefined {
  return rankTools(request, tools).find(({ confidence }) => confidence >= FITS);
}

/** Every tool that shares a word with a request, best first. Ties keep catalog order. */
export function rankTools(request: string, tools: readonly Tool[]): Match[] {
  const index = indexes.get(tools) ?? indexOf(tools);
  indexes.set(tools, index);
  const clues = cluesIn(request);
  const wanted = actionWanted(request);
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
  const properties = tool.parameters?.properties;
  const parameters = Object.entries(isJsonObject(properties) ? properties : {}).flatMap(([key, schema]) => [
    key,
    ...(isJsonObject(schema) && Array.isArray(schema.enum) ? schema.enum.slice(0, 30) : []),
  ]);
  const weighted = (terms: string[], weight: number) => terms.map((term) => [term, weight] as const);
  const weights = new Map([
    ...weighted(termsOf(parameters.join(" ")), WEIGHT.parameter),
    ...weighted(termsOf(tool.description?.slice(0, 400) ?? ""), WEIGHT.description),
    ...weighted(name, WEIGHT.name),
  ]);
  return { tool, name, action: actionOf(tool.name), weights };
}

function cluesIn(request: string): Clue[] {
  const values = mentionsIn(request).filter(({ kind }) => kind === "quoted" || kind in HINTS);
  const weighted: (readonly [string, number])[] = [
    ...contentWords(masked(request, values)).map((word) => [word, 1] as const),
    ...values.flatMap((mention) => Object.entries(HINTS[innerKind(mention)] ?? {})),
    ...values
      .flatMap(({ kind, value }) => (kind === "quoted" ? contentWords(value) : []))
      .map((word) => [word, 0.2] as const),
  ];
  const clues = new Map<string, Clue>();
  for (const [word, weight] of weighted) {
    const term = stem(word);
    // "Get" and "show" open requests of every kind.
    const isPlain = actionOfTerm(term) === "read";
    const synonyms = synonymsOf(word).map(stem);
    if (!clues.has(term))
      clues.set(term, { word, term, synonyms, weight: isPlain ? WEIGHT.plainVerb : weight });
  }
  return [...clues.values()];
}

/** A request leads with its verb, and a question without one asks to read. */
function actionWanted(request: string): Action | undefined {
  if (/^\W*(?:what|which|who|where|when|how|is|are|does|did)\b/i.test(request)) return "read";
  return actionOfTerm(termsOf(request)[0] ?? "");
}

function score(entry: Entry, clues: readonly Clue[], wanted: Action | undefined, { rarity }: Index): Match {
  // Each of the tool's terms counts once, however many of the request's words lead to it.
  const hits = new Map<string, { word: string; value: number; isExact: boolean }>();
  for (const { word, term, synonyms, weight } of clues) {
    const hit = entry.weights.has(term) ? term : synonyms.find((synonym) => entry.name.includes(synonym));
    if (hit === undefined) continue;
    const isExact = hit === term;
    const value = weight * (entry.weights.get(hit) ?? 0) * rarity(hit) * (isExact ? 1 : WEIGHT.synonym);
    if (value > (hits.get(hit)?.value ?? 0)) hits.set(hit, { word, value, isExact });
  }
  const found = [...hits.values()].sort((first, second) => second.value - first.value);
  const evidence = found.reduce((sum, { value }) => sum + value, 0);
  const covered = entry.name.filter((term) => hits.has(term)).length / Math.max(1, entry.name.length);
  const strength = evidence * (0.75 + 0.5 * covered) * agreement(wanted, entry);
  return {
    tool: entry.tool,
    confidence: 1 - Math.exp(-strength),
    words: found.slice(0, 3).map(({ word }) => word),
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
