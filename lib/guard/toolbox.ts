import { createToolbox, type Toolbox } from "../agent/toolbox.ts";
import type { Model } from "../events/model.ts";
import { wireNames } from "../models/wire-names.ts";
import { callableTools } from "../validator/catalog.ts";
import { renderTemplate } from "../validator/templates.ts";
import type { RunConfig } from "../workspace/schema.ts";

const cache = new WeakMap<RunConfig, Partial<Record<Model["provider"], Toolbox>>>();

/** Kept for as long as the configuration object lives, along with the schemas compiled for it. */
export function toolboxFor(config: RunConfig, provider: Model["provider"]): Toolbox {
  const known = cache.get(config) ?? {};
  const toolbox =
    known[provider] ??
    createToolbox(
      config,
      wireNames(
        callableTools(config.tools).map(({ name }) => name),
        provider,
      ),
    );
  cache.set(config, { ...known, [provider]: toolbox });
  return toolbox;
}

export function denialOf({ validator, shown }: Toolbox, name: string): string {
  return renderTemplate(validator.policy.templates, "denied", { name: shown(name) });
}
