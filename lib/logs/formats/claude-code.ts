import { isJsonObject, type JsonObject, listOr, objectOr, textOf } from "../../base/json/value.ts";
import type { LogFormat } from "../format.ts";
import { firstOf, nameIn } from "../keys.ts";
import { AGENT_PROMPT } from "../out-of-sight.ts";
import { readTime } from "../time.ts";
import { asContext, Sessions } from "./sessions.ts";

const EVENT_TYPE = /^(?:system|attachment|progress|result|summary|stream_event)$/;
const OWN_TYPE =
  /^(?:file-history-snapshot|queue-operation|ai-title|custom-title|last-prompt|permission-mode)$/;
const IDS = ["uuid", "sessionId", "session_id"];
const CONTEXT = /^\s*(?:<(?:local-command-\w+|bash-std\w+|task-notification)>|\[Request interrupted by user)/;
const NO_SUCH_TOOL = /^(?:<tool_use_error>)?(?:Error: )?No such tool/;
const MOST_SIDECHAIN_LINES = 100_000;

/**
 * Claude Code's session files, and what it prints as `stream-json`. Lines are taken in the order of the file, since
 * parallel results fork the chain of `parentUuid`. Each subagent is a conversation of its own.
 */
export const claudeCode: LogFormat = {
  recognizes(line) {
    const type = textOf(line.type) ?? "";
    if (OWN_TYPE.test(type) || (line.uuid && line.sessionId && objectOr(line.message).role)) return true;
    if (type === "user" || type === "assistant")
      return isJsonObject(line.message) && firstOf(line, IDS) !== undefined;
    return EVENT_TYPE.test(type) && firstOf(line, ["uuid", "leafUuid", "subtype"]) !== undefined;
  },
  open(log) {
    const sessions = new Sessions(log, { outOfSight: AGENT_PROMPT, noSuchTool: NO_SUCH_TOOL });
    /** The first line of each sidechain, by its lines. Older versions give a subagent no id. */
    const sidechains = new Map<unknown, string | undefined>();

    function conversationOf(line: JsonObject): string | undefined {
      const session = nameIn(line.sessionId ?? line.session_id);
      let agent = nameIn(line.agentId ?? line.parent_tool_use_id);
      if (line.isSidechain && !agent) {
        agent = sidechains.get(line.parentUuid ?? line.logicalParentUuid) ?? nameIn(line.uuid);
        if (sidechains.size >= MOST_SIDECHAIN_LINES) sidechains.clear();
        if (line.uuid) sidechains.set(line.uuid, agent);
      }
      return agent ? [session, agent].filter(Boolean).join("/") : session;
    }

    function addAttachment(
      id: string | undefined,
      { type, tools, addedNames, entries, systemPrompt }: JsonObject,
    ): void {
      if (type === "deferred_tools_delta") sessions.define(id, listOr(addedNames));
      if (type === "deferred_tools_record") sessions.define(id, listOr(entries));
      if (type !== "prompt_snapshot") return;
      sessions.define(id, listOr(tools).map(definitionOf));
      const text = [systemPrompt ?? []]
        .flat()
        .flatMap((part) => textOf(part) ?? [])
        .join("\n\n");
      if (text) sessions.add(id, [{ role: "system", text }], { lineId: `prompt ${text.length}` });
    }

    return {
      add(line) {
        log.notes.format("Claude Code session");
        const id = conversationOf(line);
        const message = objectOr(line.message);
        addAttachment(id, objectOr(line.attachment));
        // The agent writes a reply of its own for an error of the API.
        if (!("content" in message) || message.model === "<synthetic>") return;
        sessions.define(id, toolsLoadedBy(message));
        const isContext = (text: string) =>
          Boolean(line.isMeta || line.isCompactSummary) || CONTEXT.test(text);
        sessions.add(id, asContext(log.messages.read([{ role: line.type, ...message }]), isContext), {
          at: readTime(line.timestamp, log.notes),
          model: nameIn(message.model),
          lineId: nameIn(line.uuid),
          replyId: nameIn(message.id),
          isSummary: line.isCompactSummary === true,
        });
      },
      end: () => sessions.end(),
    };
  },
};

/** A snapshot's tool may hold its schema, or the whole definition, under `schema`. */
function definitionOf(tool: unknown): unknown {
  if (!isJsonObject(tool) || !isJsonObject(tool.schema)) return tool;
  const { name, description, schema } = tool;
  return { name, description, input_schema: schema.input_schema ?? schema };
}

/** The names that a search for deferred tools gave. */
function toolsLoadedBy({ content }: JsonObject): unknown[] {
  const parts = listOr(content).flatMap((block) => listOr(objectOr(block).content));
  return parts.map(objectOr).flatMap(({ type, tool_name }) => (type === "tool_reference" ? [tool_name] : []));
}
