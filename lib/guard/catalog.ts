import { RecentCache } from "../base/recent-cache.ts";
import { squash } from "../base/text.ts";
import { Conversation } from "../conversation/conversation.ts";
import type { Message } from "../conversation/message.ts";
import { wireNames } from "../models/wire-names.ts";
import { callableTools, indexBy } from "../validator/catalog.ts";
import type { Config, Tool } from "../validator/index.ts";
import { createToolbox, type Toolbox } from "./toolbox.ts";

/** An agent's tools, under a workspace's rules and policy. */
export type AgentCatalog = {
  config: Config;
  toolbox: Toolbox;
  /** Reads the agent's messages, which may name tools that this request does not offer. */
  conversationOf(messages: readonly Message[]): Conversation;
};

const MOST_CACHED = 16;
const toolboxes = new RecentCache<Toolbox>(MOST_CACHED);

/**
 * The tools and their schemas are the agent's, since it is the agent that runs them. From its namesake in the
 * workspace each takes what no request can say: its group, aliases, prerequisites and need of approval.
 * @throws {ConfigError}
 */
export function agentCatalog(workspace: Config, offered: readonly Tool[]): AgentCatalog {
  const namesakeOf = namesakesIn(workspace.tools, offered);
  const renamed = new Map<string, string>();
  const tools = offered.map((own): Tool => {
    const {
      name = own.name,
      description,
      parameters,
      group,
      aliases,
      requires,
      needsApproval,
    } = namesakeOf(own.name) ?? {};
    if (name !== own.name) renamed.set(name, own.name);
    const told = { description: own.description ?? description, parameters: own.parameters ?? parameters };
    return { name, ...told, group, aliases, requires, needsApproval };
  });
  const config = { tools, intents: workspace.intents, policy: workspace.policy };
  const toolbox = cachedToolbox(config, renamed);
  const { interpreter } = toolbox.validator;
  const toolNamed = (name: string): string => interpreter.toolNamed(namesakeOf(name)?.name ?? name);
  return {
    config,
    toolbox,
    conversationOf: (messages) => new Conversation({ ...interpreter, toolNamed }, messages),
  };
}

/** Finds a tool by its own name, by the one that a provider accepts for it, or but for case and separators. */
function namesakesIn(known: readonly Tool[], offered: readonly Tool[]): (name: string) => Tool | undefined {
  const legal = wireNames(
    callableTools(known).map(({ name }) => name),
    "openai-compatible",
  );
  const exact = new Map(
    known.flatMap((tool) => [tool.name, legal.get(tool.name) ?? tool.name].map((name) => [name, tool])),
  );
  const loose = indexBy(known, ({ name }) => [squash(name)]);
  const find = (name: string): Tool | undefined => exact.get(name) ?? loose.get(squash(name));
  // If the agent has both `readFile` and `read_file`, only the exact match takes the workspace's settings.
  const claims = indexBy(offered, ({ name }) => [find(name)?.name ?? ""]);
  return (name) => {
    const tool = find(name);
    return tool && (tool.name === name || !claims.has(tool.name) || claims.get(tool.name)) ? tool : undefined;
  };
}

/** An agent sends the same tools with every request, and compiling their schemas is the costly part. */
function cachedToolbox(config: Config, renamed: ReadonlyMap<string, string>): Toolbox {
  const key = JSON.stringify([config, [...renamed]]);
  const toolbox = toolboxes.get(key) ?? createToolbox(config, renamed);
  toolboxes.set(key, toolbox);
  return toolbox;
}
