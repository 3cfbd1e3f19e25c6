import type { NewEvent } from "../../events/schema.ts";
import { judge } from "../../guard/judge.ts";
import type { Context } from "../../validator/index.ts";
import { dottedPath, importLine } from "./python/tree.ts";
import type { CodeToolbox } from "./toolbox.ts";

/**
 * The name gate's word on an import that does not exist. An import is no call, so it never goes further,
 * and with that gate off Python's own error is all that the model gets.
 */
export function judgeImport(step: number, path: string, toolbox: CodeToolbox, context: Context): NewEvent[] {
  const { validator, modules } = toolbox;
  if (!validator.policy.gates.name) return [];
  const parts = path.split(".");
  const name = parts.at(-1) ?? "";
  const { allowedTools } = validator.explainIntent(context);
  const meant = modules.find((module) => parts.slice(parts.length > 2 ? 2 : 1).includes(module.name));
  const { verdict, ranking } = judge(validator, { name: meant?.tool.name ?? name }, context);
  if (!verdict.ok && verdict.gate === "name") {
    const { ok, ...rejection } = verdict;
    return [{ type: "import-rejected", step, name, ...rejection, ranking }];
  }

  // The tool is real, or one repair away from it, and was only looked for in the wrong place.
  const real = meant ?? modules.find(({ tool }) => tool.name === validator.suggest(name, context)[0]?.name);
  if (!real || allowedTools?.includes(real.tool.name) === false) return [];
  const feedback = `Did you mean ${dottedPath(real)}? Write: ${importLine(real)}`;
  const rejection = { gate: "name", code: "unknown-tool", retryable: true } as const;
  return [
    { type: "import-rejected", step, name, ...rejection, issues: [], repairs: [], suggestions: [], feedback },
  ];
}
