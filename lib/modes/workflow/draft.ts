import { stringifyExact } from "../../base/json/exact.ts";
import { isJsonObject, type JsonObject } from "../../base/json/value.ts";
import type { Slugs } from "./check/names.ts";
import { readWorkflow } from "./check/read.ts";
import { stepsOf, type WorkflowStep } from "./check/steps.ts";

/** A step of a workflow that is being written or rewritten. */
export type DraftStep = Slugs &
  Pick<WorkflowStep, "kind" | "id"> & { arguments?: JsonObject; dependsOn?: string[] | undefined };

/** The steps of the workflow in a reply, if it holds one that is well formed. */
export function draftIn(text: string): DraftStep[] | undefined {
  const read = readWorkflow(text);
  const found = read.ok ? stepsOf(read.value) : undefined;
  if (!found || found.problems.length > 0) return undefined;
  return found.steps.map(({ hasId, written, arguments: args, ...step }) => ({
    ...step,
    arguments: isJsonObject(args) ? args : undefined,
  }));
}

export function writeDraft(steps: readonly DraftStep[]): string {
  const listOf = (kind: WorkflowStep["kind"], slugKey: string) =>
    steps
      .filter((step) => step.kind === kind)
      .map((step) => ({
        id: step.id,
        toolkit_slug: step.toolkit,
        [slugKey]: step.slug,
        arguments: step.arguments,
        depends_on: step.dependsOn,
      }));
  const workflow = { triggers: listOf("trigger", "trigger_slug"), actions: listOf("action", "action_name") };
  return `\`\`\`json\n${stringifyExact(workflow, 2)}\n\`\`\``;
}
