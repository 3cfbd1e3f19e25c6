import { sum } from "../base/collections.ts";
import { stem } from "../base/english.ts";
import type { Tool } from "../validator/schema.ts";
import { idsIn } from "./mentions.ts";
import { type Command, commandIn, inPlainWords, isQuestion } from "./phrasing.ts";
import { type SearchTerm, searchTermsIn } from "./search-terms.ts";
import { headlineOf, type IndexedTool, indexFor, type ToolIndex, WEIGHT } from "./tool-index.ts";
import { type Action, actionOfTerm, changesThings, isWriteVerb, termsOf } from "./words.ts";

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
const NEEDS_OBJECT: Action[] = ["create", "change", "delete", "run"];
/** "The order was cancelled" only tells how things are, unless a wish goes with it. */
const STATEMENT =
  /^(?!.*\b(?:wants?|needs?|like|give|tell|let|please|help|can|could|possible|able)\b)[^.?!]*\b(?:is|are|was|were|has|have|had|already|\w+ed)\b[^.?!]*\W*$/i;

type ParsedRequest = {
  text: string;
  command: Command | undefined;
  terms: SearchTerm[];
  wanted: Action | undefined;
  isForeign: boolean;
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
export function rankTools(message: string, tools: readonly Tool[]): Match[] {
  const index = indexFor(tools);
  // "Show ORD-17" is about an order, though it never says so.
  const prefix = /^\w+ ([A-Z]{3,})-\d/.exec(inPlainWords(message))?.[1]?.toLowerCase();
  const kind = prefix && index.entries.flatMap(({ ids }) => ids).find((term) => term.startsWith(prefix));
  const request = kind ? message.replace(/[A-Z]+-\d/, `${kind} $&`) : message;
  const terms = searchTermsIn(request);
  const known = terms.filter(({ term }) => index.entries.some(({ weights }) => weights.has(term)));
  const parsed: ParsedRequest = {
    text: request,
    command: commandIn(request),
    terms,
    isForeign: terms.length > 3 && known.length < terms.length / 2,
    wanted: isQuestion(request) ? "read" : actionOfTerm(termsOf(inPlainWords(request))[0] ?? ""),
    namesId: namesId(request, index),
    idLabels: idsIn(request).flatMap(({ start }) => termsOf(request.slice(0, start)).slice(-1)),
    headline: headlineOf(message),
  };
  return index.entries
    .map((entry) => score(entry, parsed, index))
    .filter(({ confidence }) => confidence > 0)
    .sort((first, second) => second.confidence - first.confidence);
}

/** Whether a request is a tool's own description. */
export function isDescription(request: string, tools: readonly Tool[]): boolean {
  const headline = headlineOf(request);
  return headline !== "" && indexFor(tools).headlines.has(headline);
}

/** Whether a tool does what is asked, and is not only about the same thing: "undo the commit" must not commit. */
function serves(entry: IndexedTool, { text, command, terms }: ParsedRequest, isNamed: boolean): boolean {
  const { acts, action } = entry;
  if (action === "run" && !isNamed) return false;
  // "Did I pay?" must not pay.
  if (!command) return !acts || !(isQuestion(text) || STATEMENT.test(text));

  const worth = (word: string) => {
    const term = terms.find((each) => each.term === stem(word));
    return (term && worthOf(term, entry)?.[1]) ?? 0;
  };
  const { verb, object, hasArticle } = command;
  const wanted = actionOfTerm(stem(verb));
  // A common verb needs its object too: "run the linter" is no reason to run Python.
  if (wanted && NEEDS_OBJECT.includes(wanted) && hasArticle && object.length > 0 && !object.some(worth))
    return false;
  if (worth(verb) > WEIGHT.description) return true;
  if (acts)
    return isNamed && action !== "delete" && (wanted === "create" || verb === "get" || verb === "set");
  return !isWriteVerb(stem(verb)) || (isNamed && wanted === "create" && (!action || action === "calculate"));
}

/** Which of a tool's terms a search term matches, and with what weight. */
function worthOf({ term, synonyms }: SearchTerm, { weights }: IndexedTool): [string, number] | undefined {
  const exact = weights.get(term);
  if (exact) return [term, exact];
  for (const synonym of synonyms) {
    const weight = weights.get(synonym) ?? 0;
    // Verbs such as "get", "list" and "check" are only loose synonyms, so they count for less.
    const likeness = actionOfTerm(synonym) === "read" ? WEIGHT.synonym / 3 : WEIGHT.synonym;
    if (weight >= WEIGHT.verb) return [synonym, weight * likeness];
  }
  return undefined;
}

/** An id is a code, or a number after a word that some tool has an id for: "invoice 5531". */
function namesId(request: string, { entries }: ToolIndex): boolean {
  const numbered = termsOf(request.match(/\b\p{L}+(?= #?\d+\b)/gu)?.join(" ") ?? "");
  return idsIn(request).length > 0 || entries.some(({ ids }) => ids.some((term) => numbered.includes(term)));
}

function score(entry: IndexedTool, request: ParsedRequest, { rarity }: ToolIndex): Match {
  const { terms, wanted, namesId, idLabels, headline } = request;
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
  const isForId = takesId && (!changesThings(wanted) || found.some(({ term }) => entry.name.includes(term)));
  // A verb says little without its object: "delete the file" is no reason to delete a user.
  // Nor is "find order A-17" a reason to search a tool that has no use for the id.
  const needsObject = covered === 0 || (covered < 1 && (namesId ? !isForId : changesThings(wanted)));
  const isVerbAlone = needsObject && found.every(({ isCommonVerb }) => isCommonVerb);
  // "Find the news" is for a tool that can search for anything, rather than for one that finds contacts.
  const isOffTopic = !entry.takesText && terms.length > 1 && found.every(({ isCommonVerb }) => isCommonVerb);
  const meetsEveryWord = terms.length > 1 && found.length === terms.length;
  // A word of a description is chance, in a long request that is mostly foreign to the catalog.
  const isChance = covered === 0 && evidence < WEIGHT.verb && request.isForeign;
  const isRuledOut = found.length === 0 || !serves(entry, request, covered > 0);
  const strength =
    (isRuledOut ? Math.min(evidence, 1) / 20 : isVerbAlone || isChance ? evidence / 6 : evidence) *
      (0.75 + 0.5 * covered) *
      (wanted && wanted === entry.action ? 1.1 : !changesThings(wanted) && entry.acts ? 0.8 : 1) *
      (isOffTopic ? 0.4 : 1) *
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
