import { stringifyExact } from "../base/json/exact.ts";
import { clip } from "../base/text.ts";
import type { CallFaultKind } from "../events/faults.ts";
import { callableTools } from "../validator/catalog.ts";
import type { Tool } from "../validator/schema.ts";
import type { Example, Workspace } from "./schema.ts";
import { sampleArguments } from "./starter-arguments.ts";

const NAME_FAULTS: [kind: CallFaultKind, title: string, what: string][] = [
  ["typo", "A typo", "is misspelt"],
  ["synonym", "Another word", "is reworded"],
  ["namespace", "A made-up namespace", "gets a prefix"],
  ["invented", "Nothing similar", "gives way to an invented name"],
  ["leaked-token", "A leaked token", "picks up template markup"],
];

/** A message that asks for a tool in the tool's own words, with sample values so that a model need not ask for any. */
export function promptAsking({ name, description, parameters }: Tool): string {
  const words = clip(description?.trim().split("\n")[0] || `Use ${name}`, 200);
  const args = stringifyExact(sampleArguments(parameters));
  return args === "{}" ? words : `${words} ${args}`;
}

/** A workspace's own examples or, if it has none, some that are made from its catalog. */
export function examplesOf({ examples, tools }: Pick<Workspace, "examples" | "tools">): Example[] {
  if (examples.length > 0) return examples;
  // MCP tools are left out: clicking an example must not run a tool on a real server.
  const harmless = callableTools(tools.filter(({ behavior }) => behavior?.type !== "mcp"));
  return NAME_FAULTS.flatMap(([kind, title, what], at) => {
    const tool = harmless[at % harmless.length];
    return tool
      ? {
          title,
          note: `The call to ${clip(tool.name, 60)} ${what}.`,
          prompt: promptAsking(tool),
          fault: { kind },
        }
      : [];
  });
}
