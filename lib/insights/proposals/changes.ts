import { namesakesIn } from "../../agent/namesakes.ts";
import { digest } from "../../base/digest.ts";
import { objectOr } from "../../base/json/value.ts";
import { nameList } from "../../base/name-list.ts";
import type { Tool } from "../../validator/index.ts";
import type { Edit, EditOf } from "../../workspace/edits.ts";
import type { Workspace, WorkspaceTool } from "../../workspace/schema.ts";
import type { Proposal } from "../schema.ts";
import type { Observed } from "./observe.ts";
import { conditionFor } from "./pattern.ts";
import type { FoundPattern } from "./search.ts";
import { clauseOf, code, listTools, messageFor } from "./wording.ts";

/** A proposal before its trial. */
export type Change = Pick<Proposal, "id" | "kind" | "title" | "edits">;

/** What changes are written for: the saved workspace, and by name the tools that the log's models were offered. */
export type Setting = { workspace: Workspace; tools: ReadonlyMap<string, Tool> };

const VALUES_IN_TITLE = 5;

/** `calls` show what works in the pattern's place. `taken` are the names of the rules so far. */
export function changeFor(
  found: FoundPattern,
  setting: Setting,
  calls: readonly Observed[],
  taken: readonly string[],
): Change {
  const { traits, tools } = found;
  const [first] = traits;
  if (first?.kind === "reference") {
    const { name } = first.parameter;
    const edits = tools.flatMap((each) =>
      toolEdits(each, setting, ({ references }) => ({ references: { ...references, [name]: true } })),
    );
    const changed = listTools(edits.map(({ tool }) => tool.name));
    const title = `Make ${code(name)} of ${changed} a reference, whose value must stand in the conversation`;
    return { id: digest(title), kind: "reference", title: title + additionsIn(edits), edits };
  }

  const when = traits.map(conditionFor).join(" && ");
  const words = traits.map((trait) => ("parameter" in trait ? trait.parameter.name : "no"));
  const stem = `${words.join("-")}-${traits.length > 1 ? "pair" : first?.kind}`;
  let name = stem;
  for (let count = 2; taken.includes(name); count++) name = `${stem}-${count}`;
  const rule = {
    name,
    tools: tools.toSorted(),
    when,
    action: "retry" as const,
    message: messageFor(found, calls),
  };
  const { rules } = setting.workspace;
  return {
    id: digest(JSON.stringify([rule.tools, when])),
    kind: first?.kind === "choices" ? "choices" : "rule",
    title: `Reject ${listTools(tools)} when ${clauseOf(traits, VALUES_IN_TITLE)}`,
    edits: [{ type: "set-rules", rules: [...rules, rule], base: rules }],
  };
}

/** An alias does nothing until `repairNames` is on. */
export function aliasChange(tool: string, names: readonly string[], setting: Setting): Change {
  const edits = toolEdits(tool, setting, ({ aliases = [] }) => ({
    aliases: [...new Set([...aliases, ...names])],
  }));
  const isOff = !setting.workspace.policy.repairNames;
  const switches: Edit[] =
    isOff && edits.length > 0 ? [{ type: "patch-policy", patch: { repairNames: true } }] : [];
  const title = `Read ${nameList(names.map(code))} as ${code(tool)}`;
  return {
    id: digest(title),
    kind: "alias",
    title: `${title}${isOff ? ", and turn the repair of names on" : ""}${additionsIn(edits)}`,
    edits: [...edits, ...switches],
  };
}

/** An agent's tool takes its settings from its namesake in the workspace, which is added if there is none. */
function toolEdits(
  name: string,
  { workspace, tools }: Setting,
  changesTo: (tool: WorkspaceTool) => Partial<WorkspaceTool>,
): EditOf<"put-tool">[] {
  const { tool: base, candidates } = namesakesIn(workspace.tools, [...tools.keys()])(name);
  // A new namesake would take the place of those that may be meant, and with it their approvals and rules.
  if (!base && candidates.length > 0) return [];
  const tool = base ?? outlineOf(tools.get(name) ?? { name });
  return [{ type: "put-tool", tool: { ...tool, ...changesTo(tool) }, ...(base && { base }) }];
}

/** A tool with its parameters' names alone. A copy of its schema would go on being enforced after the agent's changed. */
export function outlineOf({ name, description, parameters }: Tool): WorkspaceTool {
  const properties = Object.fromEntries(
    Object.keys(objectOr(parameters?.properties)).map((key) => [key, {}]),
  );
  return {
    name,
    ...(description && { description }),
    ...(parameters && { parameters: { type: "object", properties } }),
  };
}

function additionsIn(edits: readonly EditOf<"put-tool">[]): string {
  const added = edits.filter(({ base }) => !base).length;
  return added > 0 ? ` (the catalog gains ${added > 1 ? `${added} tools` : "the tool"})` : "";
}
