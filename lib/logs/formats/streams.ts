import { getOrCreate } from "../../base/collections.ts";
import { isJsonObject, type JsonObject, listOr, objectOr, parseJson, textOf } from "../../base/json/value.ts";

const EVENT = /^(?:message_(?:start|delta|stop)|content_block_(?:start|delta|stop)|ping|response\.[\w.]+)$/;

/** Whether this is a piece of a streamed reply: of Chat Completions, Anthropic or Responses. */
export function isStreamEvent({ type, object, choices }: JsonObject): boolean {
  if (typeof type === "string" && EVENT.test(type)) return true;
  const first = objectOr(listOr(choices)[0]);
  return !first.message && (object === "chat.completion.chunk" || isJsonObject(first.delta));
}

/** The data of a reply that was recorded as server-sent events, if the text is one. */
export function eventsIn(text: string): unknown[] | undefined {
  if (!/^\s*(?:event|data):/.test(text)) return undefined;
  return [...text.matchAll(/^data:(.*)$/gm)].map(([, data = ""]) => parseJson(data));
}

type Call = { id?: unknown; name: string; arguments: string; input?: unknown };

/** Puts a recorded stream together again. */
export class StreamedReply {
  private text = "";
  private readonly calls: Call[] = [];
  private readonly byIndex = new Map<unknown, Call>();

  add(event: JsonObject): void {
    const choice = objectOr(listOr(event.choices).find((each) => !objectOr(each).index));
    const delta = objectOr(choice.delta ?? event.delta);
    const block = objectOr(event.content_block);
    this.text += textOf(delta.content ?? delta.text) ?? "";
    if (block.type === "tool_use") Object.assign(this.callAt(event.index, block.id), block);
    const open = this.byIndex.get(event.index);
    if (open) open.arguments += textOf(delta.partial_json) ?? "";
    for (const fragment of listOr(delta.tool_calls).map(objectOr)) {
      const { name, arguments: text } = objectOr(fragment.function);
      const call = this.callAt(fragment.index, fragment.id);
      call.name ||= textOf(name) ?? "";
      call.arguments += textOf(text) ?? "";
    }
  }

  /** The reply as a message of Chat Completions, unless it is empty. */
  messages(): JsonObject[] {
    const calls = this.calls.map(({ id, name, arguments: text, input }) => ({
      id,
      name,
      args: text || input,
    }));
    return this.text || calls.length > 0
      ? [{ role: "assistant", content: this.text, tool_calls: calls }]
      : [];
  }

  /** Some servers give every call the same index. */
  private callAt(index: unknown, id: unknown): Call {
    if (id && id !== this.byIndex.get(index)?.id) this.byIndex.delete(index);
    return getOrCreate(this.byIndex, index, () => {
      const call = { id, name: "", arguments: "" };
      this.calls.push(call);
      return call;
    });
  }
}
