import type { Toolbox } from "../agent/toolbox.ts";
import type { Judgement, StoredWorkspace } from "../contract/replies.ts";
import type { CheckRequest, ValidateRequest } from "../contract/requests.ts";
import { prepareIfNeeded } from "../guard/intent.ts";
import { judge } from "../guard/judge.ts";
import { toolboxFor } from "../guard/toolbox.ts";
import type { WorkflowReport } from "../modes/workflow/check/schema.ts";
import { inspectorFor } from "../modes/workflow/inspector.ts";
import { type Context, createValidator, type Verdict } from "../validator/index.ts";
import type { Services } from "./services.ts";
import { getWorkspace } from "./workspaces.ts";

/** Judges a call under a workspace as it is now. Nothing runs, and nothing is stored. */
export async function checkInWorkspace(
  services: Services,
  id: string,
  { call, context }: CheckRequest,
): Promise<Judgement> {
  const { validator } = await preparedToolbox(services, await getWorkspace(services, id), context);
  return judge(validator, call, context);
}

/** A workspace's toolbox, ready to judge a call in this context. */
export async function preparedToolbox(
  { embedders }: Services,
  workspace: StoredWorkspace,
  context: Context | undefined,
): Promise<Toolbox> {
  const toolbox = toolboxFor(workspace, "manual", await embedders.under(workspace.policy, workspace.id));
  await prepareIfNeeded(toolbox.validator, context);
  return toolbox;
}

/** Judges a call under the tools, rules and policy that came with it, and with the server's default embedder. */
export async function validateCall(
  { embedders }: Services,
  { call, context, ...config }: ValidateRequest,
): Promise<Verdict> {
  const validator = createValidator(config, { embed: embedders.at(null) });
  await prepareIfNeeded(validator, context);
  return validator.check(call, context);
}

/** Checks a workflow against a workspace as it is now. Nothing is stored. */
export async function checkWorkflowIn(
  services: Services,
  id: string,
  workflow: unknown,
): Promise<WorkflowReport> {
  return inspectorFor(await getWorkspace(services, id))(workflow);
}
