import { ownCatalog } from "../../agent/catalog.ts";
import { parseExact } from "../../base/json/exact.ts";
import { formatCount } from "../../base/text.ts";
import type { RunRecord } from "../../contract/run-file.ts";
import type { ImportQuery, RunImportPreview } from "../../contract/runs.ts";
import { Conversation } from "../../conversation/conversation.ts";
import { type Message, systemIn } from "../../conversation/message.ts";
import { isRejection } from "../../events/attempts.ts";
import { createValidator, type Embed } from "../../validator/index.ts";
import { PREPARED_TEXTS } from "../../validator/intents/embeddings.ts";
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

  const { rules, policy } = workspace;
  const shared = createValidator(workspace, { embed });
  function runsOf({
    model,
    tools: own,
    messages,
    at,
    outOfSight,
  }: (typeof transcripts)[number]): RunRecord[] {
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
  }
  const conversations: RunRecord[][] = [];
  for (const transcript of transcripts) {
    if (embed) await shared.prepare(saidIn(transcript.messages));
    conversations.push(runsOf(transcript));
  }
  return { format, transcript: { tools, catalog }, conversations, warnings };
}

/** What the user said. All of it must stay prepared while the conversation is judged. */
function saidIn(messages: readonly Message[]): string[] {
  const said = new Set(messages.flatMap((each) => (each.role === "user" ? each.text : [])));
  if (said.size <= PREPARED_TEXTS) return [...said];
  throw new ApiError(
    "too-large",
    `Under the meaning matcher, a conversation may have ${formatCount(PREPARED_TEXTS)} messages of the user's.`,
  );
}
