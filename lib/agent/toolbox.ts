import { callableTools } from "../validator/catalog.ts";
import type { RequestLimits } from "../validator/gates/gate.ts";
import type { Config, Embed, Tool, Validator } from "../validator/index.ts";
import { readConfig } from "../validator/read-config.ts";
import { validatorFor } from "../validator/validator.ts";
import type { WorkspaceTool } from "../workspace/schema.ts";

/** A catalog made ready for one provider. */
export type Toolbox = {
  validator: Validator;
  byName: ReadonlyMap<string, WorkspaceTool>;
  /** The tools as the model is offered them. */
  offered: Tool[];
  /** A tool's name as the model knows it. */
  shown(name: string): string;
};

/** `renamed` holds, by catalog name, the names under which the model knows tools. */
export function createToolbox(
  config: Config,
  renamed: ReadonlyMap<string, string>,
  limits?: RequestLimits,
  embed?: Embed,
): Toolbox {
  const callable = callableTools(config.tools);
  const shown = (name: string): string => renamed.get(name) ?? name;
  return {
    validator: validatorFor(readConfig(config), { wireNames: renamed, embed }, limits),
    byName: new Map(callable.map((tool) => [tool.name, tool])),
    offered: callable.map((tool) => ({ ...tool, name: shown(tool.name) })),
    shown,
  };
}
