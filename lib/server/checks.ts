import type { Judgement } from "../contract/replies.ts";
import type { CheckRequest } from "../contract/requests.ts";
import { judge } from "../guard/judge.ts";
import { toolboxFor } from "../guard/toolbox.ts";
import type { WorkflowReport } from "../modes/workflow/check/schema.ts";
import { inspectorFor } from "../modes/workflow/inspector.ts";
import type { Services } from "./services.ts";
import { getWorkspace } from "./workspaces.ts";

/** Judges a call under a workspace as it is now. Nothing runs, and nothing is stored. */
export async function checkInWorkspace(
  services: Services,
  id: string,
  { call, context }: CheckRequest,
): Promise<Judgement> {
  return judge(toolboxFor(await getWorkspace(services, id), "manual").validator, call, context);
}

/** Checks a workflow against a workspace as it is now. Nothing is stored. */
export async function checkWorkflowIn(
  services: Services,
  id: string,
  workflow: unknown,
): Promise<WorkflowReport> {
  return inspectorFor(await getWorkspace(services, id))(workflow);
}
