import { addTo, countEach, getOrCreate, groupBy } from "../base/collections.ts";
import { squash, wordsOf } from "../base/text.ts";
import { PROVIDER_NAMES } from "../formats/provider-names.ts";
import { renamesFor } from "../formats/renames.ts";
import { callableTools, indexBy } from "../validator/catalog.ts";
import type { Tool } from "../validator/index.ts";
import { analyzeWord, type Word } from "../validator/scorers/layered/lexicon.ts";

/** What the workspace says about a tool of the agent's. */
export type Namesake = {
  /** The workspace's tool whose settings apply. */
  tool?: Tool;
  /** What stands before that tool's name in the agent's, such as `fs__` in `fs__delete_file`. */
  prefix: string;
  /** That tool, or else all that may be meant. The approval and the call rules of each apply. */
  candidates: Tool[];
};

const MOST_PREFIXES = 8;
const NAMESPACE_END = /(?:__|[./:])$/;
/** Besides verbs, these change what the rest of a name does: `should_delete_file`. */
const MODIFIER = /^(?:un.+|should|may|has|dry|simulate|mock|fake|test|plan|skip|prevent|block)$/;

const indexes = new WeakMap<readonly Tool[], ReturnType<typeof indexOf>>();

/** Finds a tool by its name, by the one that a provider accepts for it, or but for case, separators or a namespace. */
export function namesakesIn(known: readonly Tool[], offered: readonly string[]): (name: string) => Namesake {
  const { find, byName, byEnding } = getOrCreate(indexes, known, indexOf);
  const uses = countEach(offered.flatMap(prefixesOf));
  // One `_` or `-` also joins words, as in `undo_delete_file`. It ends a namespace only if another tool shares that.
  const isNamespace = (prefix: string, rest: string): boolean =>
    NAMESPACE_END.test(prefix) ||
    (prefix.endsWith("-") && rest.includes("_")) ||
    ((uses.get(prefix) ?? 0) > 1 && !isOwnVerb(prefix, rest));

  return (name) => {
    for (const prefix of ["", ...prefixesOf(name)]) {
      const rest = name.slice(prefix.length);
      if (prefix && !isNamespace(prefix, rest)) continue;
      const tool = find(rest);
      if (tool) return { tool, prefix, candidates: [tool] };
      const candidates = byName.get(squash(rest));
      if (candidates) return { prefix, candidates };
    }
    const rest = afterLikelyNamespace(name);
    const shorter = rest ? (byName.get(squash(rest)) ?? []) : [];
    return { prefix: "", candidates: [...(byEnding.get(squash(name)) ?? []), ...shorter] };
  };
}

/** `get_refund` is not `refund`, however many tools begin with `get_`. In `mail_send_draft`, the rest has the verb. */
function isOwnVerb(prefix: string, rest: string): boolean {
  const last = analyzeWord(wordsOf(prefix).at(-1) ?? "");
  return MODIFIER.test(last.text) || (isPlainVerb(last) && !isVerbAndObject(rest));
}

/** The verbs of a single trade, such as `pay` or `deploy`, as often name a server. */
function isPlainVerb({ actions }: Word): boolean {
  return actions.some((action) => action !== "other");
}

function isVerbAndObject(name: string): boolean {
  const [verb = "", object] = wordsOf(name);
  return object !== undefined && analyzeWord(verb).actions.length > 0;
}

/** `delete_file` for `fs_delete_file`. Nothing for `undo_delete_file` or `order_refund`, which are other tools. */
function afterLikelyNamespace(name: string): string | undefined {
  const [prefix] = prefixesOf(name);
  if (!prefix) return undefined;
  const rest = name.slice(prefix.length);
  const first = analyzeWord(squash(prefix));
  const changesMeaning = isPlainVerb(first) || first.isStop || MODIFIER.test(first.text);
  return isVerbAndObject(rest) && !changesMeaning ? rest : undefined;
}

function indexOf(known: readonly Tool[]) {
  const names = callableTools(known).map(({ name }) => name);
  const legal = renamesFor(names, PROVIDER_NAMES.OpenAI);
  const exact = new Map(
    known.flatMap((tool) => [tool.name, legal.get(tool.name) ?? tool.name].map((name) => [name, tool])),
  );
  const loose = indexBy(known, ({ name }) => [squash(name)]);
  const endingsOf = (name: string): string[] =>
    prefixesOf(name).flatMap((prefix) => (NAMESPACE_END.test(prefix) ? name.slice(prefix.length) : []));
  const byEnding = new Map<string, Tool[]>();
  for (const tool of known) for (const ending of endingsOf(tool.name)) addTo(byEnding, squash(ending), tool);
  return {
    find: (name: string): Tool | undefined => exact.get(name) ?? loose.get(squash(name)),
    byName: groupBy(known, ({ name }) => squash(name)),
    /** For `fs__delete_file` in the workspace, the agent may have a plain `delete_file`. */
    byEnding,
  };
}

/** Each start of a name that ends in a separator, shortest first. */
function prefixesOf(name: string): string[] {
  const separators = [...name.matchAll(/[-_./:]+/g)].slice(0, MOST_PREFIXES);
  return separators.map(({ index, 0: separator }) => name.slice(0, index + separator.length));
}
