import type { Toolbox } from "../../agent/toolbox.ts";
import { createValidator } from "../../validator/index.ts";
import type { RunConfig } from "../../workspace/schema.ts";
import { dottedPath, modulesOf, type ToolModule } from "./python/tree.ts";

export type CodeToolbox = Toolbox & { modules: ToolModule[] };

const cache = new WeakMap<RunConfig, CodeToolbox>();

/** Here the model knows a tool by its module, so that is what feedback calls it, whatever the provider. */
export function codeToolboxFor(config: RunConfig, { byName }: Toolbox): CodeToolbox {
  const known = cache.get(config);
  if (known) return known;
  const modules = modulesOf(config.tools);
  const wireNames = new Map(modules.map((module) => [module.tool.name, dottedPath(module)]));
  const validator = createValidator(config, { wireNames });
  const toolbox = {
    validator,
    byName,
    modules,
    offered: [],
    shown: (name: string) => wireNames.get(name) ?? name,
  };
  cache.set(config, toolbox);
  return toolbox;
}
