import { type JsonObject, listOr, objectOr } from "../../base/json/value.ts";

/** By type of call, the name of the events for its arguments, and the field that holds them. */
const ARGUMENT_EVENTS = new Map<unknown, [name: string, field: string]>([
  ["function_call", ["function_call_arguments", "arguments"]],
  ["custom_tool_call", ["custom_tool_call_input", "input"]],
]);

/** The events that stream an item, or the rest of one whose first `sent` characters have gone out. */
export function itemEvents(item: JsonObject, sent?: number): JsonObject[] {
  const { empty, filling } = takenApart(item, sent);
  const added = { ...item, ...empty, ...("status" in item && { status: "in_progress" }) };
  return [
    ...(sent === undefined ? [{ type: "response.output_item.added", item: added }] : []),
    ...filling.map(({ type, ...event }) => ({ type: `response.${type}`, item_id: item.id, ...event })),
    { type: "response.output_item.done", item },
  ];
}

function takenApart(
  item: JsonObject,
  sent: number | undefined,
): { empty?: JsonObject; filling: JsonObject[] } {
  if (item.type === "message")
    return {
      empty: { content: [] },
      filling: listOr(item.content).flatMap((part, at) => partEvents(objectOr(part), at, sent)),
    };
  const [name, field] = ARGUMENT_EVENTS.get(item.type) ?? [];
  if (!field) return { filling: [] };
  const filling = [
    { type: `${name}.delta`, delta: item[field] },
    { type: `${name}.done`, name: item.name, [field]: item[field] },
  ];
  return { empty: { [field]: "" }, filling };
}

function partEvents(part: JsonObject, content_index: number, sent: number | undefined): JsonObject[] {
  const field = part.type === "refusal" ? "refusal" : "text";
  const text = String(part[field] ?? "");
  const events = [
    ...(sent ? [] : [{ type: "content_part.added", part: { ...part, [field]: "" } }]),
    { type: `${part.type}.delta`, delta: text.slice(sent), logprobs: [] },
    { type: `${part.type}.done`, [field]: text, logprobs: [] },
    { type: "content_part.done", part },
  ];
  return events.map((event) => ({ ...event, content_index }));
}
