import { isJsonObject, type JsonObject, listOr, objectOr, textOf } from "../../base/json/value.ts";
import type { Message } from "../../conversation/message.ts";
import { isMessage } from "../../conversation/read.ts";
import type { LogFormat } from "../format.ts";
import { nameIn } from "../keys.ts";
import { AGENT_PROMPT } from "../out-of-sight.ts";
import { readTime } from "../time.ts";
import { toolsAmongMessages } from "./bodies.ts";
import { asContext, Sessions } from "./sessions.ts";

const LINE_TYPE = /^(?:session_meta|response_item|turn_context|compacted|event_msg)$/;
const CONTEXT =
  /^\s*(?:<(?:environment_context|user_instructions|user_shell_command|turn_aborted|skill)>|# AGENTS\.md instructions)/;
const NO_SUCH_TOOL = /^unsupported (?:custom tool )?call/;
/** A rollout does not keep an output's flag. An exit code is read from the text like any other tool's. */
const FAILURE =
  /^(?:unsupported (?:custom tool )?call|(?:apply_patch verification|exec_command|write_stdin) failed)/;

/** The rollout files of Codex. They list only the tools that a client added, so any other that was called exists. */
export const codex: LogFormat = {
  recognizes: ({ type, payload }) => LINE_TYPE.test(textOf(type) ?? "") && isJsonObject(payload),
  open(log) {
    const sessions = new Sessions(log, { outOfSight: AGENT_PROMPT, noSuchTool: NO_SUCH_TOOL });
    let id: string | undefined;
    let model: string | undefined;
    let hasItems = true;

    function begin(meta: JsonObject, at: number | undefined): void {
      // A fork begins with its own line, and then its parent's.
      if (!hasItems) return;
      [id, model, hasItems] = [nameIn(meta.id), undefined, false];
      sessions.define(id, withoutNamespaces(listOr(meta.dynamic_tools)));
      const text = textOf(objectOr(meta.base_instructions).text ?? meta.instructions);
      if (text) sessions.add(id, [{ role: "system", text }], { at, lineId: "instructions" });
    }

    function read(item: JsonObject): Message[] {
      const { output } = item;
      const isFlagged = isJsonObject(output) && "content" in output;
      const messages = log.messages.read([isFlagged ? { ...item, output: output.content } : item]);
      for (const message of messages)
        if (message.role === "tool" && (FAILURE.test(message.text) || objectOr(output).success === false))
          message.isError = true;
      return asContext(messages, (text) => CONTEXT.test(text));
    }

    return {
      add({ type, payload, timestamp }) {
        log.notes.format("Codex rollout");
        const [item, at] = [objectOr(payload), readTime(timestamp, log.notes)];
        if (type === "session_meta") begin(item, at);
        if (type === "turn_context") model = nameIn(item.model) ?? model;
        if (type === "compacted") sessions.add(id, [], { isSummary: true });
        // `compacted` and `event_msg` only repeat items.
        if (type !== "response_item") return;
        hasItems = true;
        const found = toolsAmongMessages(item);
        if (found.length > 0) sessions.define(id, withoutNamespaces(found));
        else if (isMessage(item)) sessions.add(id, read(item), { at, model });
      },
      end: () => sessions.end(),
    };
  },
};

function withoutNamespaces(tools: unknown[]): unknown[] {
  return tools.flatMap((tool) =>
    objectOr(tool).type === "namespace" ? listOr(objectOr(tool).tools) : [tool],
  );
}
