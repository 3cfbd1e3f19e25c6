import type { BatchPrompt, Plan, Starter } from "@/lib/compare/plan.ts";
import type { PresetName } from "@/lib/compare/presets.ts";
import type { Batch } from "@/lib/contract/batches.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { isCallFault } from "@/lib/events/faults.ts";
import type { Fault, Model } from "@/lib/events/model.ts";
import { CODING_PROMPTS, CODING_STARTERS } from "@/lib/samples/batch-prompts.ts";
import { callableTools } from "@/lib/validator/catalog.ts";
import { promptAsking } from "@/lib/workspace/examples.ts";
import type { BodyOf } from "../data/api.ts";
import { withTypedKey } from "../data/model-choice.ts";

/** Without a model of its own, a column uses the one chosen for all runs. */
export type ColumnChoice = { preset: PresetName; model?: Model };

/** What a form holds besides its prompts. */
export type BatchSetup = Omit<Plan, "prompts" | "columns"> & { columns: ColumnChoice[] };

export function setupWith(presets: PresetName[], faults: Fault[]): BatchSetup {
  const columns = presets.map((preset) => ({ preset }));
  return { columns, faults, concurrency: 4, approvals: "approve", realMcp: false };
}

/** A batch's setup, for reuse. Its permission for real effects is not carried over. */
export function setupOf({ columns, faults, concurrency, approvals }: Batch): BatchSetup {
  const sharesModel = new Set(columns.map(({ model }) => JSON.stringify(model))).size === 1;
  const choices = columns.map(({ preset, model }) => ({ preset, model: sharesModel ? undefined : model }));
  return { columns: choices, faults, concurrency, approvals, realMcp: false };
}

export function requestFor(
  workspaceId: string,
  prompts: BatchPrompt[],
  { columns, faults, concurrency, approvals, realMcp }: BatchSetup,
  sharedModel: Model,
): BodyOf<"POST", "/api/batches"> {
  return {
    workspaceId,
    prompts,
    columns: columns.map(({ preset, model = sharedModel }) => ({ preset, model: withTypedKey(model) })),
    faults: faults.flatMap(({ kind, ...fault }) => (isCallFault(kind) ? { kind, ...fault } : [])),
    concurrency,
    approvals,
    realMcp,
  };
}

function hasToolsFor(prompts: readonly BatchPrompt[], workspace: StoredWorkspace): boolean {
  const names = new Set(callableTools(workspace.tools).map(({ name }) => name));
  return prompts.every(({ expected }) => expected.every((name) => names.has(name)));
}

const MOST_FROM_CATALOG = 50;

/** Prompts to begin with, and where they come from. */
export function readyPrompts(workspace: StoredWorkspace): { prompts: BatchPrompt[]; origin: string } {
  if (hasToolsFor(CODING_PROMPTS, workspace))
    return { prompts: CODING_PROMPTS, origin: "These are model-written and model-labelled." };
  const prompts = callableTools(workspace.tools)
    .slice(0, MOST_FROM_CATALOG)
    .map((tool) => ({ prompt: promptAsking(tool), expected: [tool.name] }));
  return {
    prompts,
    origin: "These only repeat the tools' descriptions, so put your users' words in their place.",
  };
}

const FEEDBACK: PresetName[] = ["bare", "list", "sequence", "layered"];

/** Example comparisons. Any workspace with a tool gets at least one. */
export function startersFor(workspace: StoredWorkspace): Starter[] {
  if (hasToolsFor(CODING_STARTERS, workspace)) return CODING_STARTERS;
  const fromExamples = workspace.examples
    .filter(({ mode = "chat" }) => mode === "chat")
    .sort((first, second) => Number(!first.fault) - Number(!second.fault))
    .map(({ title, prompt, fault }): Starter => {
      const note = "One of this workspace's examples, with and without a validator.";
      return { title, note, prompt, expected: [], fault, presets: ["none", "bare", "layered"] };
    });
  const fromCatalog = readyPrompts(workspace).prompts.map(
    (row): Starter => ({
      ...row,
      title: `Another name for ${row.expected[0]}`,
      note: "The model's call is reworded into a tool that does not exist.",
      fault: { kind: "synonym" },
      presets: FEEDBACK,
    }),
  );
  return [...fromExamples, ...fromCatalog].slice(0, 4);
}
