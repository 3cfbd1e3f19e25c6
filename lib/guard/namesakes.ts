import { countEach, getOrCreate } from "../base/collections.ts";
import { squash } from "../base/text.ts";
import { wireNames } from "../models/wire-names.ts";
import { callableTools, indexBy } from "../validator/catalog.ts";
import type { Tool } from "../validator/index.ts";

/** What the workspace says about a tool of the agent's. */
export type Namesake = {
  /** The workspace's tool whose settings apply. */
  tool?: Tool;
  /** What stands before that tool's name in the agent's, such as `fs__` in `fs__delete_file`. */
  prefix: string;
  /** True also when it is unclear which tool is meant, and one of those that may be needs approval. */
  needsApproval?: boolean;
};

const MOST_PREFIXES = 8;
const NAMESPACE_END = /(?:__|[./:])$/;

const indexes = new WeakMap<readonly Tool[], ReturnType<typeof indexOf>>();

/** Finds a tool by its name, by the one that a provider accepts for it, or but for case, separators or a namespace. */
export function namesakesIn(known: readonly Tool[], offered: readonly string[]): (name: string) => Namesake {
  const { find, guardedNames, guardedEndings } = getOrCreate(indexes, known, indexOf);
  const uses = countEach(offered.flatMap(prefixesOf));
  // One `_` or `-` also joins words, as in `undo_delete_file`. It ends a namespace only if another tool shares that.
  const isNamespace = (prefix: string, rest: string): boolean =>
    NAMESPACE_END.test(prefix) || (prefix.endsWith("-") && rest.includes("_")) || (uses.get(prefix) ?? 0) > 1;

  return (name) => {
    for (const prefix of ["", ...prefixesOf(name)]) {
      const rest = name.slice(prefix.length);
      if (prefix && !isNamespace(prefix, rest)) continue;
      const tool = find(rest);
      if (tool) return { tool, prefix, needsApproval: tool.needsApproval };
      if (guardedNames.has(squash(rest))) return { prefix, needsApproval: true };
    }
    return { prefix: "", needsApproval: guardedEndings.has(squash(name)) || undefined };
  };
}

function indexOf(known: readonly Tool[]) {
  const names = callableTools(known).map(({ name }) => name);
  const legal = wireNames(names, "openai-compatible");
  const exact = new Map(
    known.flatMap((tool) => [tool.name, legal.get(tool.name) ?? tool.name].map((name) => [name, tool])),
  );
  const loose = indexBy(known, ({ name }) => [squash(name)]);
  const guarded = known.flatMap(({ name, needsApproval }) => (needsApproval ? name : []));
  const endingsOf = (name: string): string[] =>
    prefixesOf(name).flatMap((prefix) => (NAMESPACE_END.test(prefix) ? name.slice(prefix.length) : []));
  return {
    find: (name: string): Tool | undefined => exact.get(name) ?? loose.get(squash(name)),
    guardedNames: new Set(guarded.map(squash)),
    /** For `fs__delete_file` in the workspace, the agent may have a plain `delete_file`. */
    guardedEndings: new Set(guarded.flatMap(endingsOf).map(squash)),
  };
}

/** Each start of a name that ends in a separator, shortest first. */
function prefixesOf(name: string): string[] {
  const separators = [...name.matchAll(/[-_./:]+/g)].slice(0, MOST_PREFIXES);
  return separators.map(({ index, 0: separator }) => name.slice(0, index + separator.length));
}
