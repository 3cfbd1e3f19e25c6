import type { CheckWorkflowRequest } from "../../api/workflow.ts";
import { toolboxFor } from "../../run/toolbox.ts";
import type { WorkflowReport } from "../../validator/index.ts";
import type { Services } from "../services.ts";
import { getWorkspace } from "../workspaces.ts";

/** Checks a workflow against a workspace as it is now. Nothing is stored. */
export async function checkWorkflowIn(
  services: Services,
  id: string,
  { workflow }: CheckWorkflowRequest,
): Promise<WorkflowReport> {
  return toolboxFor(await getWorkspace(services, id), "manual").validator.inspectWorkflow(workflow);
}
