import { type JsonObject, objectOr, textOf } from "../../base/json/value.ts";
import type { Edits, Memo } from "../dialect.ts";
import { ItemExchange, type Retried } from "../items/exchange.ts";
import { acceptedTools } from "../tools.ts";
import { CALL_TYPE, newItemId, outputItemFor } from "./calls.ts";

/** What the next request must bring the upstream, for its stored history to agree with the reply that the agent got. */
type Mend = {
  /** The last attempt's response. */
  id?: unknown;
  /** Answers to the calls that the agent never got, and calls of the agent's that wait for no answer upstream. */
  items: JsonObject[];
  /** The ids under which the latter are sent again, by the agent's ids for them. */
  callIds: [unknown, string][];
  /** The calls whose results a conversation took in with a request that then failed, and that may be sent again. */
  answered?: unknown[];
};

const NOT_RUN = "This call was rejected, and was not run.";

export function inputOf({ input }: JsonObject): JsonObject[] {
  return typeof input === "string" ? [{ role: "user", content: input }] : ((input ?? []) as JsonObject[]);
}

export const conversationIdOf = ({ conversation }: JsonObject): string | undefined =>
  textOf(conversation) ?? textOf(objectOr(conversation).id);

export class ResponsesExchange extends ItemExchange {
  protected editsAfter(attempts: Retried[]): Edits {
    const { request, setting } = this;
    const tools = acceptedTools(request, ["parameters"], setting.rules);
    const mend = setting.memo?.mend as Mend | undefined;
    const last = attempts.at(-1);
    if (!last && !mend) return { set: tools };
    // A conversation has taken in the input and every attempt already.
    if (last && request.conversation)
      return { set: { ...tools, input: [...last.added, ...answersIn(last)] } };

    const callIds = new Map(mend?.callIds);
    const input = [
      ...(mend?.items ?? []),
      ...inputOf(request)
        .filter((item) => !mend?.answered?.includes(item.call_id))
        .map((item) => (callIds.has(item.call_id) ? { ...item, call_id: callIds.get(item.call_id) } : item)),
      ...attempts.flatMap((attempt) => [...this.resendable(attempt.items), ...answersIn(attempt)]),
    ];
    return {
      set: {
        ...tools,
        ...(mend && request.previous_response_id ? { previous_response_id: mend.id } : {}),
        input,
      },
    };
  }

  /** Reasoning that is neither stored nor carried in its item cannot go back, nor can the ids that are tied to it. */
  private resendable(items: JsonObject[]): JsonObject[] {
    const isLost = (item: JsonObject) =>
      item.type === "reasoning" && !item.encrypted_content && !item.content;
    if (this.request.store !== false || !items.some(isLost)) return items;
    return items.flatMap<JsonObject>(({ id, ...item }) => {
      if (item.type === "reasoning") return [];
      return item.type === "message" || CALL_TYPE.test(String(item.type)) ? item : { id, ...item };
    });
  }

  remember(isObserved: boolean): { id: string; memo: Memo } | undefined {
    const { request, writer } = this;
    // When a retry fails, a conversation still has the attempt before it.
    const latest = writer.attempts.findLast(({ isFinished }) => isFinished);
    const id = conversationIdOf(request) ?? (request.store === false ? undefined : textOf(writer.id));
    if (!id || !latest) return undefined;
    const own = latest.items.map(({ value }) => value);
    const lastItemId = textOf(own.at(-1)?.id);
    if (isObserved) return { id, memo: { output: own, lastItemId } };

    const { output } = writer;
    const waiting = new Map(latest.calls().map(({ value }) => [value.call_id, value]));
    const others = output.filter(
      (item) => this.format.kindOf(item) === "call" && !waiting.delete(item.call_id),
    );
    const resent = others.map(({ id: _id, ...call }) => ({ ...call, call_id: newItemId("call") }));
    const answered = writer.isFinished ? [] : inputOf(request).flatMap(({ call_id }) => call_id ?? []);
    const mend: Mend = {
      id: latest.envelope.id,
      items: [...[...waiting.values()].map((call) => outputItemFor(call, NOT_RUN)), ...resent],
      callIds: resent.map(({ call_id }, at) => [others[at]?.call_id, call_id]),
      ...(request.conversation ? { answered } : {}),
    };
    const agrees = mend.items.length === 0 && answered.length === 0 && writer.id === mend.id;
    return { id, memo: { output, lastItemId, ...(!agrees && { mend }) } };
  }
}

function answersIn({ items, results }: Retried): JsonObject[] {
  const calls = new Map(items.map((item) => [item.call_id, item]));
  return results.map(({ callId, text }) => outputItemFor(calls.get(callId) ?? {}, text));
}
