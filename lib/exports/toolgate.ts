import { createWorkflowInspector, type WorkflowInspector } from "../modes/workflow/check/inspect.ts";
import { readConfig } from "../validator/read-config.ts";
import type { Config } from "../validator/schema.ts";
import {
  type Validator as CallValidator,
  type ValidatorOptions,
  validatorFor,
} from "../validator/validator.ts";
import type { WorkspaceFile } from "../validator/workspace-file.ts";

export { parseExact, stringifyExact } from "../base/json/exact.ts";
export { ExactNumber } from "../base/json/numbers.ts";
export { LIMITS } from "../base/limits.ts";
export type { WorkflowOptions } from "../modes/workflow/check/inspect.ts";
export type {
  Workflow,
  WorkflowNode,
  WorkflowProblem,
  WorkflowReport,
} from "../modes/workflow/check/schema.ts";
// All but `Validator` and `createValidator`, to which this file adds the checks of workflows.
export * from "../validator/index.ts";

export type Validator = Omit<CallValidator, "interpreter" | "trace" | "factsOf"> & {
  /** Names every invented trigger and action; with none, validates in full. Takes a value or a model's text, and never throws. */
  checkWorkflow(workflow: unknown): { ok: boolean; errors: string[] };
  /** The same check, with the graph, and the stage, node and scores of each problem. */
  inspectWorkflow: WorkflowInspector;
};

/**
 * Takes tools, rules and a policy, or a parsed workspace file.
 * @throws {ConfigError} when they are invalid.
 */
export function createValidator(source: Config | WorkspaceFile, options?: ValidatorOptions): Validator {
  const config = readConfig(source);
  const { interpreter, trace, factsOf, ...validator } = validatorFor(config, options);
  let inspector: WorkflowInspector | undefined;
  const inspectWorkflow: WorkflowInspector = (workflow, how) => {
    inspector ??= createWorkflowInspector(config, validator.policy);
    return inspector(workflow, how);
  };
  return {
    ...validator,
    inspectWorkflow,
    checkWorkflow(workflow) {
      const { ok, errors } = inspectWorkflow(workflow);
      return { ok, errors };
    },
  };
}
