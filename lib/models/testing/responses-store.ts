import * as z from "zod";
import { demand, parse, type Route } from "./dialect.ts";
import { type Item, inputItems, type ResponsesRequest } from "./responses-request.ts";

type Stored = { response: { id: string; output: Item[] }; input: Item[]; context: Item[] };

const withItems = z.object({ items: inputItems.default([]) });

function listOf(items: Item[], query = new URLSearchParams("order=asc")) {
  const sorted = query.get("order") === "asc" ? items : items.toReversed();
  const from = sorted.findIndex(({ id }) => id === query.get("after")) + 1;
  demand(from > 0 || !query.has("after"), `Item with id '${query.get("after")}' not found.`, 404);
  const to = from + Number(query.get("limit") ?? 20);
  return { object: "list", data: sorted.slice(from, to), has_more: to < sorted.length };
}

function found<Value>(values: Map<string, Value>, id: string, what: string, status = 404): Value {
  const value = values.get(id);
  demand(value, `${what} with id '${id}' not found.`, status);
  return value;
}

/** The responses and conversations that OpenAI keeps, and what it knows of their items. */
export class ResponseStore {
  private readonly responses = new Map<string, Stored>();
  private readonly conversations = new Map<string, Item[]>();
  /** Each stored item of the model's, with the reasoning that led to it and the item after it. */
  private readonly items = new Map<string, { item: Item; reasoning?: Item; next?: Item }>();
  private numbered = 0;

  /** All that the model gets for this request. */
  contextOf(request: ResponsesRequest): Item[] {
    const { previous_response_id: previous, conversation } = request;
    demand(
      !(previous && conversation),
      "Mutually exclusive parameters: 'previous_response_id', 'conversation'",
    );
    const stored = previous ? found(this.responses, previous, "Previous response", 400) : undefined;
    return [
      ...(stored ? [...stored.context, ...stored.response.output] : []),
      ...(conversation ? found(this.conversations, conversation, "Conversation") : []),
      ...this.inputOf(request),
    ];
  }

  /** Reasoning and the items that it led to come back together, or not at all. */
  checkItems(context: Item[]): void {
    const seen = new Set<unknown>();
    for (const [at, item] of context.entries()) {
      const { id, type } = item;
      const known = this.items.get(id ?? "");
      demand(!id || !seen.has(id), `Duplicate item found with id ${id}.`);
      seen.add(id);
      const provided = `Item '${id}' of type '${type}' was provided without its required`;
      if (item.type !== "reasoning") {
        const needed = known?.reasoning?.id;
        demand(!needed || seen.has(needed), `${provided} 'reasoning' item: '${needed}'.`);
        continue;
      }
      demand(known || item.encrypted_content, `Item with id '${id}' not found.`, 404);
      const next = context.slice(at + 1).find((later) => known || later.type !== "reasoning");
      const isModels = next?.type === "message" ? next.role === "assistant" : next?.type.endsWith("_call");
      // The AI SDK sends a call without its id.
      demand(known && next?.id ? next.id === known.next?.id : isModels, `${provided} following item.`);
    }
  }

  keep(request: ResponsesRequest, response: Stored["response"]): void {
    if (request.store === false) return;
    const { output } = response;
    const input = this.withIds(this.inputOf(request));
    this.responses.set(response.id, { response, input, context: this.contextOf(request) });
    this.conversations.get(request.conversation ?? "")?.push(...input, ...output);
    for (const [at, item] of output.entries()) {
      const reasoning = output.slice(0, at).findLast(({ type }) => type === "reasoning");
      this.items.set(String(item.id), { item, reasoning, next: output[at + 1] });
    }
  }

  readonly routes: Record<string, Route> = {
    "GET /responses/(\\w+)": (_, id) => found(this.responses, id, "Response").response,
    "GET /responses/(\\w+)/input_items": ({ query }, id) =>
      listOf(found(this.responses, id, "Response").input, query),
    "DELETE /responses/(\\w+)": (_, id) => {
      found(this.responses, id, "Response");
      return { id, object: "response.deleted", deleted: this.responses.delete(id) };
    },
    "POST /conversations": ({ body }) => {
      const id = `conv_${this.conversations.size + 1}`;
      this.conversations.set(id, this.withIds(parse(withItems, body || {}).items));
      return { id, object: "conversation", created_at: 1, metadata: {} };
    },
    "GET /conversations/(\\w+)/items": ({ query }, id) =>
      listOf(found(this.conversations, id, "Conversation"), query),
    "POST /conversations/(\\w+)/items": ({ body }, id) => {
      const added = this.withIds(parse(withItems, body).items);
      found(this.conversations, id, "Conversation").push(...added);
      return listOf(added);
    },
  };

  private inputOf({ input }: ResponsesRequest): Item[] {
    return input.map((item) =>
      item.type === "item_reference" ? found(this.items, item.id, "Item").item : item,
    );
  }

  private withIds(items: Item[]): Item[] {
    return items.map((item) => ({ ...item, id: item.id ?? `msg_input${++this.numbered}` }));
  }
}
