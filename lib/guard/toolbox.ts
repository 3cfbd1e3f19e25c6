import { createToolbox, type Toolbox } from "../agent/toolbox.ts";
import { getOrCreate } from "../base/collections.ts";
import type { Model } from "../events/model.ts";
import { wireNames } from "../models/wire-names.ts";
import { callableTools } from "../validator/catalog.ts";
import type { Embed } from "../validator/index.ts";
import { renderTemplate } from "../validator/templates.ts";
import type { RunConfig } from "../workspace/schema.ts";

type Kept = { embed: Embed | undefined; byProvider: Map<Model["provider"], Toolbox> };

const cache = new WeakMap<RunConfig, Kept>();

/**
 * Kept for as long as the configuration object lives, along with the schemas compiled for it. Without `embed`, it may
 * have an earlier caller's: judge with it only under a recorded intent.
 */
export function toolboxFor(config: RunConfig, provider: Model["provider"], embed?: Embed): Toolbox {
  const known = cache.get(config);
  const kept = known && (!embed || embed === known.embed) ? known : { embed, byProvider: new Map() };
  cache.set(config, kept);
  return getOrCreate(kept.byProvider, provider, () => {
    const names = callableTools(config.tools).map(({ name }) => name);
    return createToolbox(config, wireNames(names, provider), {}, kept.embed);
  });
}

export function denialOf({ validator, shown }: Toolbox, name: string): string {
  return renderTemplate(validator.policy.templates, "denied", { name: shown(name) });
}
