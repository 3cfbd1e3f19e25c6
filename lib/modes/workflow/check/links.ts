import { nearest } from "../../../validator/arguments/nearest.ts";
import { fullName } from "./names.ts";
import { stepsReferredTo } from "./references.ts";
import type { WorkflowFinding, WorkflowNode, WorkflowProblem } from "./schema.ts";
import { quote, type WorkflowStep } from "./steps.ts";

type LinkedSteps = { nodes: WorkflowNode[]; problems: WorkflowProblem[]; warnings: WorkflowFinding[] };

const MOST_HINTS = 50;

/**
 * Finds what each action waits for: its `depends_on`, and the steps whose output it uses. When no action
 * has a `depends_on`, they run in the order of the list.
 */
export function linkSteps(steps: readonly WorkflowStep[]): LinkedSteps {
  const problems: WorkflowProblem[] = [];
  const warnings: WorkflowFinding[] = [];
  const byId = new Map<string, number>();
  steps.forEach(({ id, hasId }, node) => {
    if (hasId && byId.has(id)) {
      const message = `Duplicate id: more than one step is called ${quote(id)}. Give each an id of its own.`;
      problems.push({ stage: "validation", code: "duplicate-id", node, message });
    } else if (hasId) byId.set(id, node);
  });
  const ids = [...byId.keys()];
  const unnamed = unnamedSteps(steps);
  const find = (name: string) => byId.get(name) ?? unnamed.get(name);
  const isSequence = steps.every(({ kind, dependsOn }) => kind === "trigger" || !dependsOn);

  const nodes = steps.map(({ hasId, dependsOn = [], written, ...step }, node): WorkflowNode => {
    if (step.kind === "trigger") return { ...step, after: [] };
    const after = new Set(isSequence && steps[node - 1]?.kind === "action" ? [node - 1] : []);
    for (const name of dependsOn) {
      const target = find(name);
      if (target !== undefined) {
        after.add(target);
        continue;
      }
      const others = problems.length < MOST_HINTS ? ids.filter((id) => id !== step.id) : [];
      const meant = nearest(name, others);
      const hint = meant === undefined ? "" : ` Did you mean ${quote(meant)}?`;
      const message = `Unknown dependency: step ${quote(step.id)} depends on ${quote(name)}, which is not the id of any step.${hint}`;
      problems.push({ stage: "validation", code: "unknown-dependency", node, message });
    }
    for (const name of new Set(stepsReferredTo(step.arguments))) {
      const target = find(name);
      // Whatever runs the workflow may have variables of its own, such as `{{inputs.city}}`.
      if (target === undefined)
        warnings.push({ node, message: `refers to ${quote(name)}, which is no step of this workflow` });
      else after.add(target);
    }
    return { ...step, after: [...after] };
  });
  return { nodes, problems, warnings };
}

/** A step without an id goes by its tool's name, unless another does too. The first trigger is `trigger`. */
function unnamedSteps(steps: readonly WorkflowStep[]): Map<string, number | undefined> {
  const byName = new Map<string, number | undefined>();
  steps.forEach((step, node) => {
    for (const name of step.hasId ? [] : [step.slug, fullName(step)])
      byName.set(name, byName.has(name) ? undefined : node);
  });
  if (steps[0]?.kind === "trigger") byName.set("trigger", 0);
  return byName;
}
