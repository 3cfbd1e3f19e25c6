import { wireNames } from "../../models/wire-names.ts";
import type { Config, Tool } from "../../validator/index.ts";
import { createToolbox, type Toolbox } from "../toolbox.ts";

/** An agent's tools, under a workspace's rules and policy. */
export type AgentCatalog = {
  config: Config;
  toolbox: Toolbox;
  /** The workspace's name for a tool of the agent's. */
  known(name: string): string;
};

const MOST_CACHED = 16;
const toolboxes = new Map<string, Toolbox>();

/**
 * The tools and their schemas are the agent's, since it is the agent that runs them. From its namesake in the
 * workspace each takes what no request can say: its group, aliases, prerequisites and need of approval.
 * @throws {ConfigError}
 */
export function agentCatalog(workspace: Config, offered: readonly Tool[]): AgentCatalog {
  const byName = new Map(workspace.tools.map((tool) => [tool.name, tool]));
  // A tool such as `files.read` reaches an agent under the name that its provider accepts.
  for (const [name, legal] of wireNames([...byName.keys()], "openai-compatible")) {
    byName.set(legal, byName.get(name) as Tool);
  }
  const offeredNames = new Set(offered.map(({ name }) => name));
  function namesakeOf(name: string): Tool | undefined {
    const namesake = byName.get(name);
    return namesake && namesake.name !== name && offeredNames.has(namesake.name) ? undefined : namesake;
  }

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
  return { config, toolbox: cachedToolbox(config, renamed), known: (name) => namesakeOf(name)?.name ?? name };
}

/** An agent sends the same tools with every request, and compiling their schemas is the costly part. */
function cachedToolbox(config: Config, renamed: ReadonlyMap<string, string>): Toolbox {
  const key = JSON.stringify([config, [...renamed]]);
  const toolbox = toolboxes.get(key) ?? createToolbox(config, renamed);
  toolboxes.delete(key);
  toolboxes.set(key, toolbox);
  for (const oldest of [...toolboxes.keys()].slice(0, -MOST_CACHED)) toolboxes.delete(oldest);
  return toolbox;
}
