import { stringifyExact } from "../../base/json/exact.ts";
import type { ImportQuery, RunImportPreview, RunImportReply } from "../../contract/runs.ts";
import { timelineOf } from "../../events/timeline.ts";
import { insertImported } from "../../store/run-import.ts";
import { findImported } from "../../store/runs.ts";
import type { Services } from "../services.ts";
import { getWorkspace } from "../workspaces.ts";

export async function previewImport(
  services: Services,
  query: ImportQuery,
  input: Uint8Array,
): Promise<RunImportPreview> {
  return services.threads.run("previewRuns", ...(await jobInput(services, query, input)));
}

export async function importRuns(
  services: Services,
  query: ImportQuery,
  input: Uint8Array,
): Promise<RunImportReply> {
  const { conversations, warnings } = await services.threads.run(
    "prepareRuns",
    ...(await jobInput(services, query, input)),
  );
  const [only, ...others] = conversations.flat();
  if (query.existing === "reuse" && only && others.length === 0) {
    const copy = await findImported(services.db, query.workspaceId, timelineOf(only.events));
    if (copy) return { runs: [copy], warnings };
  }
  return { runs: await insertImported(services.db, query.workspaceId, conversations), warnings };
}

async function jobInput(services: Services, query: ImportQuery, input: Uint8Array) {
  const workspace = await getWorkspace(services, query.workspaceId);
  const embed = await services.embedders.under(workspace.policy, workspace.id);
  return [stringifyExact(workspace), query, input, embed] as const;
}
