import type { JsonObject } from "../../../base/json/value.ts";
import { createArgumentsChecker } from "../../../validator/arguments/check.ts";
import type { ResolvedPolicy } from "../../../validator/policy.ts";
import type { Issue, Rule, Tool } from "../../../validator/schema.ts";
import { linkSteps } from "./links.ts";
import { fullName, workflowTools } from "./names.ts";
import { actionsOutOfOrder, cyclesIn } from "./order.ts";
import { createPrecheck } from "./precheck.ts";
import { malformed, readWorkflow } from "./read.ts";
import { isReference, withoutUndecided } from "./references.ts";
import { createRulesCheck } from "./rules.ts";
import type { WorkflowProblem, WorkflowReport } from "./schema.ts";
import { quote, stepsOf, type WorkflowStep } from "./steps.ts";

export type WorkflowOptions = {
  /** With `false`, nothing stops early: invented tools are found by full validation, along with the rest. */
  precheck?: boolean;
};

export type WorkflowInspector = (workflow: unknown, options?: WorkflowOptions) => WorkflowReport;

type ReportDetails = Pick<WorkflowReport, "nodes" | "repairs" | "warnings">;

/** Parses a workflow, pre-checks it and, only if it passes, validates it in full. */
export function createWorkflowInspector(
  { tools, rules = [] }: { tools: readonly Tool[]; rules?: readonly Rule[] },
  policy: ResolvedPolicy,
): WorkflowInspector {
  const byName = new Map(workflowTools(tools).map((tool) => [tool.name, tool]));
  const findInvented = createPrecheck(byName, policy);
  const checkArguments = createArgumentsChecker(policy, withoutUndecided);
  const checkRules = createRulesCheck(tools, policy.gates.rules ? rules : []);

  /** A step's problems, the step with its arguments repaired, and those if valid. Repairs and warnings go into `details`. */
  function checkStep(step: WorkflowStep, node: number, details: ReportDetails) {
    const tool = byName.get(fullName(step));
    // A trigger's settings are optional in a workflow, whatever its schema requires.
    const isUnset = step.kind === "trigger" && step.arguments === undefined;
    if (tool?.kind !== step.kind || isUnset) return { problems: [], kept: step.written };
    if (isReference(step.arguments)) return { problems: [], kept: step.written, args: step.arguments };

    const outcome = checkArguments(tool, step.arguments);
    const say = ({ path, message }: Issue) => (path ? `${path}: ${message}` : message);
    for (const repair of outcome.repairs) details.repairs.push({ node, message: say(repair) });
    if (outcome.ok) {
      for (const warning of outcome.warnings) details.warnings.push({ node, message: say(warning) });
      const kept =
        step.arguments === undefined ? step.written : { ...step.written, arguments: outcome.value };
      return { problems: [], kept, args: outcome.value };
    }
    const problems = outcome.issues.map((issue): WorkflowProblem => {
      const message = `Invalid arguments for step ${quote(step.id)} (${tool.name}): ${say(issue)}`;
      return { stage: "validation", code: "invalid-arguments", node, message };
    });
    return { problems, kept: step.written };
  }

  function inspect(input: unknown, precheck: boolean): WorkflowReport {
    const read = readWorkflow(input);
    if (!read.ok) return reportOn([read.problem]);
    const { steps, problems: flaws } = stepsOf(read.value);
    const links = linkSteps(steps);
    const { nodes } = links;
    const repairs = read.repairs.map((message) => ({ message }));
    const details: ReportDetails = { nodes, repairs, warnings: [] };

    const invented = findInvented(steps).map((found) =>
      precheck ? found : { ...found, stage: "validation" as const },
    );
    if (flaws.length > 0 || (precheck && invented.length > 0))
      return reportOn([...flaws, ...invented], details);

    details.warnings = links.warnings;
    if (!steps.some(({ kind }) => kind === "action"))
      details.warnings.push({ message: "The workflow has no action" });
    const checked = steps.map((step, node) => checkStep(step, node, details));
    const ruled = checkRules(
      nodes,
      checked.map(({ args }) => args),
    );
    details.warnings = details.warnings.concat(ruled.warnings);
    const problems = [
      ...invented,
      ...checked.flatMap((step) => step.problems),
      ...links.problems,
      ...cyclesIn(nodes),
      ...(policy.gates.order ? actionsOutOfOrder(nodes, byName) : []),
      ...ruled.problems,
    ];
    const kept = (kind: WorkflowStep["kind"]) =>
      checked.filter((_, node) => steps[node]?.kind === kind).map((step) => step.kept);
    return reportOn(problems, details, { ...read.value, triggers: kept("trigger"), actions: kept("action") });
  }

  return (input, options) => {
    try {
      return inspect(input, options?.precheck ?? true);
    } catch (error) {
      // A getter that throws, or a schema that refers to itself more often than can be followed.
      return reportOn([
        malformed(`it could not be checked: ${error instanceof Error ? error.message : "unknown cause"}`),
      ]);
    }
  };
}

function reportOn(
  problems: WorkflowProblem[],
  details?: ReportDetails,
  workflow?: JsonObject,
): WorkflowReport {
  const ok = problems.length === 0;
  const errors = [...new Set(problems.map(({ message }) => message))];
  return { ok, errors, problems, nodes: [], repairs: [], warnings: [], ...details, ...(ok && { workflow }) };
}
