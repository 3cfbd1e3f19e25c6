import { getOrCreate, groupBy } from "../base/collections.ts";
import { expandGlobs, matchesGlob } from "../base/glob.ts";
import { stringifyExact } from "../base/json/exact.ts";
import type { JsonObject } from "../base/json/value.ts";
import { RecentCache } from "../base/recent-cache.ts";
import { Conversation } from "../conversation/conversation.ts";
import type { Message } from "../conversation/message.ts";
import type { RequestLimits } from "../validator/gates/gate.ts";
import type { Config, Embed, Tool } from "../validator/index.ts";
import { namesIn, renameInCondition } from "../validator/rules/mentions.ts";
import { namesakesIn } from "./namesakes.ts";
import { createToolbox, type Toolbox } from "./toolbox.ts";

/** An agent's tools, under a workspace's rules and policy. */
export type AgentCatalog = {
  config: Config;
  toolbox: Toolbox;
  /** Reads the agent's messages, which may name tools that this request does not offer. */
  conversationOf(messages: readonly Message[]): Conversation;
};

const MOST_CACHED = 16;
const NO_EMBEDDER = {};
const toolboxes = new WeakMap<object, RecentCache<Toolbox>>();

/**
 * The tools and their schemas are the agent's, since it is the agent that runs them. From its namesake in the
 * workspace each takes what no request can say: its group, aliases, prerequisites, limits, rules and approval.
 * `callable` names the only tools that the request lets the model call, if it names any.
 * @throws {ConfigError}
 */
export function agentCatalog(
  workspace: Config,
  offered: readonly Tool[],
  callable?: readonly string[],
  embed?: Embed,
): AgentCatalog {
  const namesakeOf = namesakesIn(
    workspace.tools,
    offered.map(({ name }) => name),
  );
  const found = offered.map((own) => ({ own, ...namesakeOf(own.name) }));
  const byNamesake = groupBy(found, ({ tool }) => tool?.name);
  // A tool goes by the workspace's name, unless it has a namespace or the agent has both `readFile` and `read_file`.
  const nameOf = ({ own, tool, prefix }: (typeof found)[number]): string =>
    tool && !prefix && !byNamesake.get(tool.name)?.some((other) => other.own !== own && !other.prefix)
      ? tool.name
      : own.name;

  const renamed = new Map<string, string>();
  const extraSchemas = new Map<string, JsonObject>();
  const tools = found.map((each): Tool => {
    const { own, tool, prefix, candidates } = each;
    const name = nameOf(each);
    if (name !== own.name) renamed.set(name, own.name);
    if (own.parameters && tool?.parameters) extraSchemas.set(name, tool.parameters);
    // `git__git_commit` waits for the `git_add` of its own namespace.
    const requires = tool?.requires?.map((needed) => {
      const others = byNamesake.get(needed) ?? [];
      const meant = others.find((other) => other.prefix === prefix) ?? others[0];
      return meant ? nameOf(meant) : needed;
    });
    const { description = tool?.description, parameters = tool?.parameters } = own;
    const aliases = name === tool?.name ? tool.aliases : undefined;
    return {
      name,
      description,
      parameters,
      group: tool?.group,
      references: tool?.references,
      aliases,
      requires,
      needsApproval: candidates.some(({ needsApproval }) => needsApproval) || undefined,
    };
  });

  /** With the agent's tools that stand for a listed one under another name, or unless `surely`, that may. */
  const withNamesakes = (entries: string[], surely: boolean): string[] => [
    ...entries,
    ...found.flatMap((each) => {
      const isListed = ({ name }: Tool) =>
        nameOf(each) !== name && entries.some((entry) => matchesGlob(entry, name));
      return (each.tool || !surely) && each.candidates.some(isListed) ? nameOf(each) : [];
    }),
  ];
  /** A condition that names the workspace's `pay.refund` means the agent's `refund`, if no other tool may be it. */
  const withOwnNames = (when: string): string =>
    namesIn(when, "tool").reduce((text, { name }) => {
      const [sole, other] = found.filter(({ candidates }) => candidates.some((tool) => tool.name === name));
      return sole && !other && nameOf(sole) !== name ? renameInCondition(text, name, nameOf(sole)) : text;
    }, when);
  const intents = workspace.intents?.map((rule) => ({
    ...rule,
    allowedTools: withNamesakes(rule.allowedTools, true),
  }));
  const rules = workspace.rules?.map((rule) => ({
    ...rule,
    tools: withNamesakes(rule.tools, false),
    when: withOwnNames(rule.when),
  }));
  const config = { tools, intents, rules, policy: workspace.policy };
  const toolbox = cachedToolbox(config, renamed, { extraSchemas, callable }, embed);

  const { interpreter } = toolbox.validator;
  const names = new Map(found.map((each) => [each.own.name, nameOf(each)]));
  const toolNamed = (name: string): string =>
    names.get(name) ?? interpreter.toolNamed(namesakeOf(name).tool?.name ?? name);
  return {
    config,
    toolbox,
    conversationOf: (messages) => new Conversation({ ...interpreter, toolNamed }, messages),
  };
}

/** An agent sends the same tools with every request, and compiling their schemas is the costly part. */
function cachedToolbox(
  config: Config,
  renamed: ReadonlyMap<string, string>,
  limits: RequestLimits,
  embed?: Embed,
): Toolbox {
  const key = stringifyExact([config, [...renamed], [...(limits.extraSchemas ?? [])], limits.callable]);
  const cache = getOrCreate(toolboxes, embed ?? NO_EMBEDDER, () => new RecentCache<Toolbox>(MOST_CACHED));
  const toolbox = cache.get(key) ?? createToolbox(config, renamed, limits, embed);
  cache.set(key, toolbox);
  return toolbox;
}

/**
 * A log's own tools under the workspace's settings, as the proxy would take them. Intent rules that were
 * written for another catalog altogether would forbid every call, and are left out.
 */
export function ownCatalog(workspace: Config, tools: readonly Tool[], embed?: Embed): AgentCatalog {
  const catalog = agentCatalog(workspace, tools, undefined, embed);
  const names = new Set(catalog.config.tools.map(({ name }) => name));
  const entries = [
    ...workspace.tools.map(({ name }) => name),
    ...(workspace.intents ?? []).flatMap((rule) => rule.allowedTools),
  ];
  if (entries.length === 0 || expandGlobs(entries, names).length > 0) return catalog;
  return agentCatalog(
    { tools: [], rules: workspace.rules, policy: { ...workspace.policy, unmatchedIntent: "allow" } },
    tools,
  );
}
