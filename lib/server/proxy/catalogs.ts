import { type AgentCatalog, agentCatalog } from "../../agent/catalog.ts";
import { getOrCreate } from "../../base/collections.ts";
import { stringifyExact } from "../../base/json/exact.ts";
import { isEqual } from "../../base/json/value.ts";
import type { Asked } from "../../dialects/dialect.ts";
import { ConfigError, type Embed } from "../../validator/index.ts";
import type { RunConfig } from "../../workspace/schema.ts";
import { ApiError } from "../errors.ts";
import type { ProxySetup } from "./setups.ts";

/** `configText` is the configuration that a run records, with these instructions. */
export type ProxiedCatalog = AgentCatalog & { configText(instructions: string): string };

const MOST_CACHED = 16;
/** The one that was made last comes first. */
const catalogs = new WeakMap<
  ProxySetup["workspace"],
  { offer: unknown; embed?: Embed; catalog: ProxiedCatalog }[]
>();

/**
 * A request's tools under its workspace. An agent sends the same ones each time, and then the workspace is not read.
 * The cache in `agentCatalog` serves callers whose workspace is a new object each time, and a hit there costs twice as much.
 * @throws {ApiError}
 */
export function catalogOf(
  { workspace }: ProxySetup,
  { tools, callable }: Asked,
  embed?: Embed,
): ProxiedCatalog {
  const cache = getOrCreate(catalogs, workspace, () => []);
  const offer = [callable, tools];
  const known = cache.find((each) => each.embed === embed && isEqual(each.offer, offer));
  if (known) return known.catalog;
  try {
    const catalog = agentCatalog(workspace, tools, callable, embed);
    const { intents, rules, policy } = workspace;
    const config: Omit<RunConfig, "instructions"> = {
      tools: catalog.config.tools,
      intents,
      rules,
      policy,
      files: {},
      mcpServers: [],
    };
    const opening = stringifyExact(config).slice(0, -1);
    const configText = (instructions: string) => `${opening},"instructions":${JSON.stringify(instructions)}}`;
    const made = { ...catalog, configText };
    cache.unshift({ offer, embed, catalog: made });
    cache.splice(MOST_CACHED);
    return made;
  } catch (error) {
    throw error instanceof ConfigError ? new ApiError("invalid-request", error.message) : error;
  }
}
