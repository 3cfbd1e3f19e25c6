import { countEach, getOrCreate } from "../base/collections.ts";
import { listOr, objectOr } from "../base/json/value.ts";
import { squash } from "../base/text.ts";
import type { Tool } from "../validator/schema.ts";
import { inPlainWords } from "./phrasing.ts";
import { isIdName, roleOf } from "./roles.ts";
import { type Action, actionOf, actionOfTerm, isWriteVerb, termsOf } from "./words.ts";

/** `verb` is the first word of a description. */
export const WEIGHT = { name: 1, verb: 0.8, description: 0.45, parameter: 0.25, synonym: 0.6 };

/** A tool as the word matcher sees it. */
export type IndexedTool = {
  tool: Tool;
  name: string[];
  action: Action | undefined;
  /** Whether a call leaves something changed, as far as the tool's verb tells. */
  acts: boolean;
  /** The terms in the names of its id parameters. */
  ids: string[];
  takesText: boolean;
  headline: string;
  weights: Map<string, number>;
};
export type ToolIndex = { entries: IndexedTool[]; headlines: Set<string>; rarity: (term: string) => number };

const indexes = new WeakMap<readonly Tool[], ToolIndex>();

/** The start of a text's first line, before any arguments, for telling whether a request repeats a tool's description. */
export function headlineOf(text: string): string {
  return squash(
    text
      .trim()
      .slice(0, 190)
      .split(/\n| \{"/, 1)[0] ?? "",
  );
}

export function indexFor(tools: readonly Tool[]): ToolIndex {
  return getOrCreate(indexes, tools, indexOf);
}

export function acts(tool: Tool): boolean {
  return entryFor(tool).acts;
}

function indexOf(tools: readonly Tool[]): ToolIndex {
  const entries = tools.map(entryFor);
  const counts = countEach(entries.flatMap(({ weights }) => [...weights.keys()]));
  // A word that every tool has tells them apart poorly, but still shows that the request is on topic.
  const rarity = (term: string) => 1 - (0.8 * Math.log(counts.get(term) ?? 1)) / Math.log(tools.length + 2);
  return { entries, headlines: new Set(entries.map(({ headline }) => headline)), rarity };
}

function entryFor(tool: Tool): IndexedTool {
  const name = [...new Set(termsOf(tool.name))];
  const description = tool.description?.trim().slice(0, 400) ?? "";
  const [verb = ""] = description.split(/\s/, 1);
  const [plainVerb = ""] = inPlainWords(description.slice(0, 60)).split(/\s/, 1);
  const properties = objectOr(tool.parameters?.properties);
  const keys = Object.keys(properties);
  const choices = Object.values(properties).flatMap((schema) => listOr(objectOr(schema).enum).slice(0, 30));
  const weighted = (terms: string[], weight: number) => terms.map((term) => [term, weight] as const);
  const weights = new Map([
    ...weighted(termsOf([...keys, ...choices].join(" ")), WEIGHT.parameter),
    ...weighted(termsOf(description), WEIGHT.description),
    ...weighted(termsOf(`${verb} ${plainVerb}`), WEIGHT.verb),
    ...weighted(name, WEIGHT.name),
  ]);
  const verbs = [...termsOf(plainVerb), ...name];
  const leading = verbs.find((term) => actionOfTerm(term) || isWriteVerb(term)) ?? "";
  return {
    tool,
    name,
    action: actionOf(`${tool.name} ${plainVerb}`),
    acts: tool.kind !== "trigger" && isWriteVerb(leading) && leading !== "generat",
    ids: termsOf(keys.filter(isIdName).join(" ")),
    takesText: keys.some((key) => roleOf({ key, schema: {}, required: true }) === "text"),
    headline: headlineOf(description),
    weights,
  };
}
