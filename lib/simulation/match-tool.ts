import { sum } from "../base/collections.ts";
import type { Tool } from "../validator/schema.ts";
import { idsIn } from "./mentions.ts";
import { asksWhether, inPlainWords, isQuestion } from "./phrasing.ts";
import { type SearchTerm, searchTermsIn } from "./search-terms.ts";
import { headlineOf, type IndexedTool, indexFor, type ToolIndex, WEIGHT } from "./tool-index.ts";
import { type Action, actionOfTerm, changesThings, termsOf } from "./words.ts";

export type Match = {
  tool: Tool;
  /** From 0 to 1: how much of the request speaks for the tool. It is not a probability. */
  confidence: number;
  /** The request's words that counted most. */
  words: string[];
};

/** Under this confidence, a tool does not fit a request. */
export const MIN_CONFIDENCE = 0.2;

/** Added when a request repeats a tool's description. It outweighs any number of shared words. */
const DESCRIPTION_BONUS = 20;
const ROOT_LENGTH = 6;

type ParsedRequest = {
  terms: SearchTerm[];
  wanted: Action | undefined;
  namesId: boolean;
  /** The words that stand before ids: "order" in "order ORD-17". */
  idLabels: string[];
  headline: string;
};

/** The tool that fits a request best, if any fits. */
export function matchTool(request: string, tools: readonly Tool[]): Match | undefined {
  return rankTools(request, tools).find(({ confidence }) => confidence >= MIN_CONFIDENCE);
}

/** Every tool that shares a word with a request, best first. Ties keep catalog order. */
export function rankTools(request: string, tools: readonly Tool[]): Match[] {
  const index = indexFor(tools);
  const parsed = {
    terms: searchTermsIn(request),
    wanted: actionWanted(request),
    namesId: namesId(request, index),
    idLabels: idsIn(request).flatMap(({ start }) => termsOf(request.slice(0, start)).slice(-1)),
    headline: headlineOf(request),
  };
  const scored = index.entries.map((entry) => ({ entry, match: score(entry, parsed, index) }));
  const readerFits = scored.some(({ entry, match }) => reads(entry) && match.confidence >= MIN_CONFIDENCE);
  // "Did I pay?" must not pay. "What are 3 and 4 together?" may still `add`, when no tool reads the answer.
  const mustNotAct =
    (asksWhether(request) || (isQuestion(request) && readerFits)) && !isDescription(request, tools);
  return scored
    .map(({ entry, match }) =>
      mustNotAct && entry.acts ? { ...match, confidence: match.confidence * MIN_CONFIDENCE } : match,
    )
    .filter(({ confidence }) => confidence > 0)
    .sort((first, second) => second.confidence - first.confidence);
}

/** Whether a request is a tool's own description. */
export function isDescription(request: string, tools: readonly Tool[]): boolean {
  const headline = headlineOf(request);
  return headline !== "" && indexFor(tools).headlines.has(headline);
}

function reads({ action, acts }: IndexedTool): boolean {
  return !acts && (action === "read" || action === "search");
}

/** Which of a tool's terms a search term matches, and with what weight. */
function worthOf(
  { term, synonyms }: SearchTerm,
  { name, weights }: IndexedTool,
): [term: string, worth: number] | undefined {
  const exact = weights.get(term);
  if (exact) return [term, exact];
  for (const synonym of synonyms) {
    const weight = weights.get(synonym) ?? 0;
    // Verbs such as "get", "list" and "check" are only loose synonyms, so they count for less.
    const likeness = actionOfTerm(synonym) === "read" ? WEIGHT.synonym / 3 : WEIGHT.synonym;
    if (weight >= WEIGHT.verb) return [synonym, weight * likeness];
  }
  // Long words that start alike are mostly one family: "remind" and "reminder".
  const root = term.slice(0, ROOT_LENGTH);
  const kin = root.length === ROOT_LENGTH && name.find((own) => own.startsWith(root));
  return kin ? [kin, WEIGHT.synonym] : undefined;
}

/** A request leads with its verb, and a question without one asks to read. */
function actionWanted(request: string): Action | undefined {
  const plain = inPlainWords(request);
  return isQuestion(plain) ? "read" : actionOfTerm(termsOf(plain)[0] ?? "");
}

/** An id is a code, or a number after a word that some tool has an id for: "invoice 5531". */
function namesId(request: string, { entries }: ToolIndex): boolean {
  const numbered = termsOf(request.match(/\b\p{L}+(?= #?\d+\b)/gu)?.join(" ") ?? "");
  return idsIn(request).length > 0 || entries.some(({ ids }) => ids.some((term) => numbered.includes(term)));
}

function score(
  entry: IndexedTool,
  { terms, wanted, namesId, idLabels, headline }: ParsedRequest,
  { rarity }: ToolIndex,
): Match {
  // Each of the tool's terms counts once, however many of the request's words lead to it.
  const hits = new Map<string, SearchTerm & { value: number }>();
  for (const searchTerm of terms) {
    const [term, worth] = worthOf(searchTerm, entry) ?? ["", 0];
    const value = worth && worth * searchTerm.weight * rarity(term);
    if (value > (hits.get(term)?.value ?? 0)) hits.set(term, { ...searchTerm, value });
  }
  const found = [...hits.values()].sort((first, second) => second.value - first.value);
  const evidence = sum(found.map(({ value }) => value));
  const covered = entry.name.filter((term) => hits.has(term)).length / Math.max(1, entry.name.length);
  const takesId = entry.ids.length > 0;
  // A verb says little without its object: "delete the file" is no reason to delete a user.
  // Nor is "find order A-17" a reason to search a tool that has no use for the id.
  const needsObject = covered === 0 || (covered < 1 && (changesThings(wanted) || (namesId && !takesId)));
  const isVerbAlone = needsObject && found.every(({ isCommonVerb }) => isCommonVerb);
  const meetsEveryWord = terms.length > 1 && found.length === terms.length;
  const strength =
    (isVerbAlone ? evidence / 6 : evidence) *
      (0.75 + 0.5 * covered) *
      agreement(wanted, entry) *
      (namesId && takesId ? 1.3 : 1) *
      (entry.ids.some((term) => idLabels.includes(term)) ? 1.3 : 1) *
      (meetsEveryWord ? 1.4 : 1) +
    (headline !== "" && headline === entry.headline ? DESCRIPTION_BONUS : 0);
  return {
    tool: entry.tool,
    confidence: 1 - Math.exp(-strength),
    words: [...new Set(found.map(({ source }) => source))].slice(0, 3),
  };
}

/** Sharing a noun is not enough: "delete the file" must pick neither `read_file` nor `write_file`. */
function agreement(wanted: Action | undefined, { action, acts, weights }: IndexedTool): number {
  if (wanted === undefined) return changesThings(action) ? 0.85 : 1;
  if (wanted === action) return 1.1;
  if (!changesThings(wanted) && !changesThings(action)) return acts ? 0.7 : 1;
  if (wanted === "delete" || action === "delete") return offers(weights, wanted) ? 0.7 : 0.15;
  if (action === undefined) return 1;
  return changesThings(wanted) === changesThings(action) || offers(weights, wanted) ? 0.7 : 0.4;
}

function offers(weights: ReadonlyMap<string, number>, action: Action): boolean {
  return [...weights.keys()].some((term) => actionOfTerm(term) === action);
}
