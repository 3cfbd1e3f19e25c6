import { parseExact } from "../../base/json/exact.ts";
import type { RunRecord } from "../../contract/run-file.ts";
import type { ImportQuery, RunImportPreview } from "../../contract/runs.ts";
import { isRejection } from "../../events/attempts.ts";
import { namesCalledIn, touchesCatalog } from "../../insights/called-names.ts";
import { createJudge } from "../../insights/judge.ts";
import type { LoggedConversation } from "../../logs/log.ts";
import type { Embed } from "../../validator/index.ts";
import type { Workspace } from "../../workspace/schema.ts";
import { ApiError } from "../errors.ts";
import { runsOf } from "./import-transcript.ts";
import { readRuns } from "./read-upload.ts";

const OTHER_TOOLS =
  "The workspace's intent rules were not applied: they and its catalog name none of these tools.";

const UNCHECKED =
  "Names went unchecked: there are no tool definitions, and the workspace has none of the tools that are called.";

type Prepared = Pick<RunImportPreview, "format" | "transcript" | "warnings"> & {
  conversations: RunRecord[][];
};

export function summarizeImport({ conversations, ...found }: Prepared): RunImportPreview {
  const runs = conversations.flat();
  const events = runs.flatMap((run) => run.events);

  return {
    ...found,
    runs: runs.length,
    calls: events.filter(({ type }) => type === "call-proposed").length,
    rejections: events.filter(isRejection).length,
  };
}

/** Reads an upload, and judges the calls of its transcripts. It stores nothing. */
export async function prepareImport(
  workspaceJson: string,
  query: ImportQuery,
  input: Uint8Array,
  embed: Embed | undefined,
): Promise<Prepared> {
  const workspace: Workspace = parseExact(workspaceJson);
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

  const judge = createJudge(workspace, { embed });
  const called = namesCalledIn(
    transcripts.map(({ messages, tools: own }) => ({ messages: own.length > 0 ? [] : messages })),
  );
  // One wrong name may be all that a short transcript calls. Several, with none near a tool, are another agent's.
  const isOwn = query.catalog === "workspace" || called.length < 2 || touchesCatalog(called, workspace.tools);
  const notes = new Set(isOwn ? [] : [UNCHECKED]);
  const conversations: RunRecord[][] = [];
  for (const transcript of transcripts) {
    const logged = { ...(catalog === "workspace" ? withoutTools(transcript) : transcript), called, isOwn };
    conversations.push(await runsOf(logged, judge));
    if ((judge.basisOf(logged).config.intents ?? []).length < workspace.intents.length)
      notes.add(OTHER_TOOLS);
  }
  return { format, transcript: { tools, catalog }, conversations, warnings: [...warnings, ...notes] };
}

function withoutTools(transcript: LoggedConversation): LoggedConversation {
  return {
    ...transcript,
    tools: undefined,
    messages: transcript.messages.map((each) => ({ ...each, tools: undefined })),
  };
}
