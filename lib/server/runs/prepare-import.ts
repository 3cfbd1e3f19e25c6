import { ownCatalog } from "../../agent/catalog.ts";
import { parseExact } from "../../base/json/exact.ts";
import type { RunRecord } from "../../contract/run-file.ts";
import type { ImportQuery, RunImportPreview } from "../../contract/runs.ts";
import { Conversation } from "../../conversation/conversation.ts";
import { type Message, systemIn } from "../../conversation/message.ts";
import { isRejection } from "../../events/attempts.ts";
import { createValidator } from "../../validator/index.ts";
import { textsToEmbed } from "../../validator/intents/scores.ts";
import type { Workspace } from "../../workspace/schema.ts";
import { ApiError } from "../errors.ts";
import { judgeTranscript } from "./import-transcript.ts";
import { readRuns } from "./read-upload.ts";

const INSTRUCTIONS_LENGTH = 100_000;

const OTHER_TOOLS =
  "The workspace's intent rules were not applied: they and its catalog name none of these tools.";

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

/** What the users in an upload's transcripts said, as the `meaning` matcher embeds it. A run file has its scores already. */
export function textsInUpload(input: Uint8Array): string[] | undefined {
  const read = readRuns(input);
  return read.ok && "transcripts" in read ? textsToEmbed(saidIn(read.transcripts)) : undefined;
}

function saidIn(transcripts: readonly { messages: readonly Message[] }[]): string[] {
  return transcripts.flatMap(({ messages }) =>
    messages.flatMap((each) => (each.role === "user" ? each.text : [])),
  );
}

/**
 * Reads an upload, and judges the calls of its transcripts. It stores nothing. Under `meaning`, `vectors` has those
 * of the examples and of `textsInUpload`, since a thread cannot be given the embedder.
 */
export async function prepareImport(
  workspaceJson: string,
  query: ImportQuery,
  input: Uint8Array,
  vectors: ReadonlyMap<string, number[]>,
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

  const { rules, policy } = workspace;
  const embed = async (texts: string[]) => texts.map((text) => vectors.get(text) ?? []);
  const shared = createValidator(workspace, { embed });
  if (vectors.size > 0) await shared.prepare(saidIn(transcripts));
  const conversations = transcripts.map(({ model, tools: own, messages, at, outOfSight }) => {
    function empty(conversation: Conversation): Conversation {
      if (outOfSight) conversation.loseSight(outOfSight);
      return conversation;
    }
    const instructions = systemIn(messages).slice(0, INSTRUCTIONS_LENGTH);
    if (catalog === "workspace" || own.length === 0) {
      const config = { tools: workspace.tools, intents: workspace.intents, rules, policy, instructions };
      const judge = {
        config,
        validator: shared,
        conversation: empty(new Conversation(shared.interpreter)),
        at,
      };
      return judgeTranscript(messages, { provider: "manual", transcript: { model } }, judge);
    }
    const { config, toolbox, conversationOf } = ownCatalog(workspace, own, embed);
    const { intents = [] } = config;
    if (intents.length < workspace.intents.length && !warnings.includes(OTHER_TOOLS))
      warnings.push(OTHER_TOOLS);
    return judgeTranscript(
      messages,
      { provider: "manual", transcript: { model, hasOwnTools: true } },
      {
        config: { tools: own, intents, rules, policy: config.policy ?? policy, instructions },
        validator: toolbox.validator,
        conversation: empty(conversationOf([])),
        at,
      },
    );
  });
  return { format, transcript: { tools, catalog }, conversations, warnings };
}
