import { stringifyExact } from "../../base/json/exact.ts";
import { formatCount } from "../../base/text.ts";
import type { StoredWorkspace } from "../../contract/replies.ts";
import type { ImportQuery, RunImportPreview, RunImportReply } from "../../contract/runs.ts";
import { timelineOf } from "../../events/timeline.ts";
import { insertImported } from "../../store/run-import.ts";
import { findImported } from "../../store/runs.ts";
import { PREPARED_TEXTS } from "../../validator/intents/embeddings.ts";
import { textsToEmbed } from "../../validator/intents/scores.ts";
import { ApiError } from "../errors.ts";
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
  return [stringifyExact(workspace), query, input, await vectorsFor(services, workspace, input)] as const;
}

async function vectorsFor(
  { embedders, threads }: Services,
  { id, intents, policy }: StoredWorkspace,
  input: Uint8Array,
): Promise<Map<string, number[]>> {
  const embed = await embedders.under(policy, id);
  const examples = textsToEmbed(intents.flatMap((rule) => rule.examples ?? []));
  const said = embed && examples.length > 0 ? await threads.run("textsInUpload", input) : undefined;
  if (!embed || !said) return new Map();
  if (said.length > PREPARED_TEXTS)
    throw new ApiError(
      "too-large",
      `Under the meaning matcher, a file may have ${formatCount(PREPARED_TEXTS)} different messages of users. Split it.`,
    );
  const texts = [...examples, ...said];
  const vectors = await embed(texts);
  return new Map(texts.map((text, place) => [text, vectors[place] ?? []]));
}
