import type { JsonObject } from "../base/json/value.ts";
import type { SchemaReport, Trial, TrialRequest } from "../contract/catalog.ts";
import { judgeAndHold } from "../guard/judge.ts";
import { schemaErrors } from "../lint/schema-errors.ts";
import { schemaWarnings } from "../lint/schema-warnings.ts";
import { executeCall } from "../run/execution.ts";
import { preparedToolbox } from "./checks.ts";
import type { Services } from "./services.ts";
import { toolRunner } from "./tool-runner.ts";
import { getWorkspace } from "./workspaces.ts";

export function checkSchema(schema: JsonObject): SchemaReport {
  return { errors: schemaErrors(schema), warnings: schemaWarnings(schema) };
}

export async function previewCatalog({ threads }: Services, file: Uint8Array): Promise<Response> {
  const headers = { "content-type": "application/json", "cache-control": "no-store" };
  return new Response(await threads.run("previewCatalog", file), { headers });
}

/** Takes one call through the gates, approval and execution, as a run would. Nothing is stored. */
export async function tryCall(
  services: Services,
  id: string,
  { call, context, approvedRevision }: TrialRequest,
): Promise<Trial> {
  const workspace = await getWorkspace(services, id);
  const { revision, files } = workspace;
  const toolbox = await preparedToolbox(services, workspace, context);
  const judgement = judgeAndHold(toolbox.validator, call, context);
  const { verdict, heldBy } = judgement;
  if (!verdict.ok) return { judgement, status: "rejected" };
  if ((heldBy || toolbox.byName.get(verdict.call.name)?.needsApproval) && approvedRevision !== revision) {
    return { judgement, status: "needs-approval", revision };
  }
  // As in a run, a call that has begun goes on when the tab closes, up to the policy's time limit.
  const { signal } = new AbortController();
  const started = performance.now();
  const execution = await executeCall("trial", verdict.call, {
    toolbox,
    files,
    signal,
    execute: toolRunner(services, workspace),
  });
  return { judgement, status: "ran", execution, durationMs: performance.now() - started };
}
