import { isJsonObject, type JsonObject, objectOr } from "../../../base/json/value.ts";
import { LIMITS } from "../../../base/limits.ts";
import { clip, formatCount } from "../../../base/text.ts";
import { describeValue } from "../../../validator/arguments/describe.ts";
import { malformed } from "./read.ts";
import type { WorkflowNode, WorkflowProblem } from "./schema.ts";

/** A node before its links are resolved. */
export type WorkflowStep = Omit<WorkflowNode, "after"> & {
  hasId: boolean;
  /** `undefined` when it has no `depends_on` at all. */
  dependsOn: string[] | undefined;
  written: JsonObject;
};

const LISTS = [
  { key: "triggers", kind: "trigger", slugKeys: ["trigger_slug", "composio_trigger_slug"] },
  { key: "actions", kind: "action", slugKeys: ["action_name"] },
] as const;

const isText = (value: unknown): value is string => typeof value === "string" && value !== "";
const isId = (value: unknown): boolean => isText(value) || typeof value === "number";

/** The triggers, then the actions. A malformed step is kept, so that every problem is reported in one go. */
export function stepsOf(workflow: JsonObject): { steps: WorkflowStep[]; problems: WorkflowProblem[] } {
  const steps: WorkflowStep[] = [];
  const problems: WorkflowProblem[] = [];
  for (const { key, kind, slugKeys } of LISTS) {
    const list = workflow[key] ?? [];
    if (!Array.isArray(list)) problems.push(malformed(`'${key}' must be a list, got ${describeValue(list)}`));
    else if (list.length > LIMITS.workflowSteps)
      problems.push(malformed(`it may have at most ${formatCount(LIMITS.workflowSteps)} ${key}`));
    else {
      list.forEach((entry: unknown, index) => {
        const place = `${key}[${index}]`;
        const step = stepOf(objectOr(entry), kind, slugKeys, place);
        const flaws = isJsonObject(entry)
          ? flawsOf(step, slugKeys)
          : [`must be an object, got ${describeValue(entry)}`];
        problems.push(...flaws.map((flaw) => malformed(`${place} ${flaw}`, steps.length)));
        steps.push(step);
      });
    }
  }
  return { steps, problems };
}

function stepOf(
  written: JsonObject,
  kind: WorkflowStep["kind"],
  slugKeys: readonly string[],
  place: string,
): WorkflowStep {
  const { id, toolkit_slug: toolkit, depends_on: dependsOn = null } = written;
  return {
    kind,
    id: isId(id) ? String(id) : place,
    hasId: isId(id),
    toolkit: isText(toolkit) ? toolkit : "",
    slug: slugKeys.map((key) => written[key]).find(isText) ?? "",
    arguments: written.arguments ?? undefined,
    dependsOn: dependsOn === null ? undefined : [dependsOn].flat().filter(isId).map(String),
    written,
  };
}

function flawsOf({ toolkit, slug, hasId, written }: WorkflowStep, slugKeys: readonly string[]): string[] {
  const slugs = new Set(slugKeys.map((key) => written[key]).filter(isText));
  return [
    !toolkit && "needs 'toolkit_slug', as text",
    !slug && `needs '${slugKeys[0]}', as text`,
    slugs.size > 1 && `names two different triggers in '${slugKeys.join("' and '")}'`,
    !hasId && (written.id ?? "") !== "" && "has an 'id' that is not text",
    ![written.depends_on ?? []].flat().every(isId) && "has a 'depends_on' that is not a list of ids",
  ].filter(isText);
}

export function quote(name: string): string {
  return `'${clip(name, LIMITS.scoredNameLength)}'`;
}
