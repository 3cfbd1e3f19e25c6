import { pythonLiteral } from "../../../base/json/python.ts";
import type { SimulatedCall } from "../../../simulation/conversation.ts";
import type { Task } from "../../../simulation/task.ts";
import { isIdentifier } from "../python/identifiers.ts";
import { importLine } from "../python/tree.ts";
import type { ListedModule } from "./read-prompt.ts";

/** A task's calls in the order in which they run: prerequisites first. */
export function callsOf({ next, interrupted }: Task): SimulatedCall[] {
  return next ? [next, ...interrupted.toReversed()] : [];
}

export function scriptFor(tasks: readonly Task[], tools: readonly ListedModule[]): string {
  const names = new Set(tasks.flatMap(callsOf).map(({ name }) => name));
  const known = tools.filter(({ name }) => names.has(name));
  const imports = known.map(importLine);
  if (known.length < names.size) imports.unshift("from toolgate import call_tool");

  const written = ({ name, args }: SimulatedCall): string => {
    if (!known.some((tool) => tool.name === name))
      return `call_tool(${pythonLiteral(name)}, ${pythonLiteral(args)})`;
    if (!Object.keys(args).every(isIdentifier)) return `${name}(**${pythonLiteral(args)})`;
    return `${name}(${Object.entries(args)
      .map(([key, value]) => `${key}=${pythonLiteral(value)}`)
      .join(", ")})`;
  };
  const statements = tasks.flatMap((task, index) => {
    const target = tasks.length === 1 ? "_result" : `_result[${pythonLiteral(labelOf(tasks, index))}]`;
    const calls = callsOf(task).map(written);
    const last = calls.pop() ?? pythonLiteral(task.result?.output ?? task.remarks.join(" "));
    return [...calls, `${target} = ${last}`];
  });
  if (tasks.length > 1) statements.unshift("_result = {}");
  return [imports.join("\n"), statements.join("\n")].filter(Boolean).join("\n\n");
}

function labelOf(tasks: readonly Task[], index: number): string {
  const labels = tasks.map(({ request }) => request.replace(/[.?!]+$/, ""));
  const label = labels[index] ?? "";
  return labels.indexOf(label) === index ? label : `${label} (${index + 1})`;
}
