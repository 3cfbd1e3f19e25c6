import { LIMITS } from "../base/limits.ts";
import { squash } from "../base/text.ts";
import type { Repair, Tool } from "./schema.ts";

/** The callable tools, found by any name that a model may fairly use. */
export type Catalog = {
  tools: readonly Tool[];
  find(name: string): Tool | undefined;
  /** The one tool that a name certainly means, with the reason. Never a guess. */
  repairName(name: string): { tool: Tool; repair: Repair } | undefined;
  /** A tool's name as the model knows it. */
  shown(name: string): string;
};

/** A trigger starts a workflow, and no model can call it. */
export function callableTools<Item extends Tool>(tools: readonly Item[]): Item[] {
  return tools.filter(({ kind }) => kind !== "trigger");
}

export function createCatalog(all: readonly Tool[], wireNames: ReadonlyMap<string, string>): Catalog {
  const tools = callableTools(all);
  const shown = (name: string): string => wireNames.get(name) ?? name;
  const byName = new Map(tools.map((tool) => [tool.name, tool]));
  for (const tool of tools) if (wireNames.has(tool.name)) byName.set(shown(tool.name), tool);
  let byAlias: SoleIndex | undefined;
  let bySquashed: SoleIndex | undefined;

  return {
    tools,
    shown,
    find: (name) => byName.get(name),
    repairName(name) {
      if (name.length > LIMITS.toolNameLength) return undefined;
      byAlias ??= indexBy(tools, (tool) => tool.aliases ?? []);
      bySquashed ??= indexBy(tools, (tool) => [squash(tool.name)]);
      const isAlias = byAlias.has(name);
      const bare = withoutTemplateTokens(name);
      const tool = isAlias ? byAlias.get(name) : (byName.get(bare) ?? bySquashed.get(squash(bare)));
      if (!tool) return undefined;
      const why = isAlias ? "a declared alias" : "the same name but for case, separators or template tokens";
      const message = `Read '${name}' as '${tool.name}': ${why}`;
      return { tool, repair: { kind: "name", path: "", message } };
    },
  };
}

/** Removes what a chat template leaks around a name, such as `<|channel|>commentary`. */
function withoutTemplateTokens(name: string): string {
  return name
    .replace(/<\|channel\|>\s*(?:commentary|analysis|final)?(?:\s*json)?|<\|constrain\|>\s*json/g, "")
    .replace(/<[|｜][^<>]*[|｜]>|<\/?(?:tool_call|function|arg_key|arg_value)>|\[(?:TOOL_CALLS|ARGS)\]/g, "")
    .trim();
}

/** Tools by key. A key that several tools share maps to `undefined`. */
type SoleIndex = Map<string, Tool | undefined>;

export function indexBy(tools: readonly Tool[], keysOf: (tool: Tool) => string[]): SoleIndex {
  const index: SoleIndex = new Map();
  for (const tool of tools) {
    for (const key of new Set(keysOf(tool))) if (key) index.set(key, index.has(key) ? undefined : tool);
  }
  return index;
}
