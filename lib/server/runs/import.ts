import type { RunRecord } from "../../contract/run-file.ts";
import type { ImportQuery, RunImportPreview, RunImportReply } from "../../contract/runs.ts";
import { isRejection } from "../../events/attempts.ts";
import { timelineOf } from "../../events/timeline.ts";
import type { Transcript } from "../../logs/transcripts.ts";
import { insertImported } from "../../store/run-import.ts";
import { findImported } from "../../store/runs.ts";
import { createValidator } from "../../validator/index.ts";
import type { Workspace } from "../../workspace/schema.ts";
import { ApiError } from "../errors.ts";
import type { Services } from "../services.ts";
import { getWorkspace } from "../workspaces.ts";
import { judgeTranscript } from "./import-transcript.ts";
import { readRuns } from "./read-upload.ts";

type Prepared = Pick<RunImportPreview, "format" | "transcript" | "warnings"> & {
  conversations: RunRecord[][];
};

export async function previewImport(
  services: Services,
  query: ImportQuery,
  input: Uint8Array,
): Promise<RunImportPreview> {
  const { conversations, ...found } = await prepare(services, query, input);
  const runs = conversations.flat();
  const events = runs.flatMap((run) => run.events);

  return {
    ...found,
    runs: runs.length,
    calls: events.filter(({ type }) => type === "call-proposed").length,
    rejections: events.filter(isRejection).length,
  };
}

export async function importRuns(
  services: Services,
  query: ImportQuery,
  input: Uint8Array | string,
): Promise<RunImportReply> {
  const { conversations, warnings } = await prepare(services, query, input);
  const [only, ...others] = conversations.flat();
  if (query.existing === "reuse" && only && others.length === 0) {
    const copy = await findImported(services.db, query.workspaceId, timelineOf(only.events));
    if (copy) return { runs: [copy], warnings };
  }
  return { runs: await insertImported(services.db, query.workspaceId, conversations), warnings };
}

async function prepare(
  services: Services,
  query: ImportQuery,
  input: Uint8Array | string,
): Promise<Prepared> {
  const workspace = await getWorkspace(services, query.workspaceId);
  const read = readRuns(input);
  if (!read.ok) throw new ApiError("invalid-request", read.error);
  if ("runs" in read)
    return { format: "Toolgate run", conversations: read.runs.map((run) => [run]), warnings: read.warnings };

  const { format, transcripts, warnings } = read;
  const tools = new Set(transcripts.flatMap((each) => each.tools.map(({ name }) => name))).size;
  const catalog = query.catalog ?? (tools > 0 ? "transcript" : "workspace");
  if (catalog === "transcript" && tools === 0)
    throw new ApiError(
      "invalid-request",
      "This transcript has no tools. Check it against the workspace's catalog.",
    );
  if (catalog === "transcript" && transcripts.some((each) => each.tools.length === 0))
    warnings.push("Conversations that came without tools are checked against the workspace's.");

  const { policy } = workspace;
  const shared = createValidator(workspace);
  const conversations = transcripts.map((transcript) => {
    const own = catalog === "transcript" && transcript.tools.length > 0 && ownConfig(transcript, workspace);
    const config = own || { tools: workspace.tools, intents: workspace.intents, policy };
    const { instructions } = transcript;
    return judgeTranscript(transcript, { ...config, instructions }, own ? createValidator(own) : shared);
  });
  return { format, transcript: { tools, catalog }, conversations, warnings };
}

/** The workspace's intent rules name the workspace's tools, and would forbid all of another catalog. */
function ownConfig({ tools }: Transcript, { policy }: Workspace): Omit<RunRecord["config"], "instructions"> {
  return { tools, intents: [], policy: { ...policy, unmatchedIntent: "allow" } };
}
