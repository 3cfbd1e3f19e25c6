import { getOrCreate } from "../../base/collections.ts";
import { resolvePolicy } from "../../validator/policy.ts";
import type { RunConfig } from "../../workspace/schema.ts";
import { createWorkflowInspector, type WorkflowInspector } from "./check/inspect.ts";

const cache = new WeakMap<RunConfig, WorkflowInspector>();

/** Kept for as long as the configuration object lives, along with the schemas compiled for it. */
export function inspectorFor(config: RunConfig): WorkflowInspector {
  return getOrCreate(cache, config, () => createWorkflowInspector(config, resolvePolicy(config.policy)));
}
