import { getOrCreate } from "../../base/collections.ts";
import { parseExact, stringifyExact } from "../../base/json/exact.ts";
import type { Message } from "../../conversation/message.ts";
import type { WorkspaceTool } from "../../workspace/schema.ts";
import type { Histories, History } from "./history.ts";
import type { ModelStep, SpanStep, ToolStep } from "./step.ts";

type Numbered = "system" | "request" | "tools";

/** Lists of tools, messages and histories stand once, and are referred to by their places, counted from 0. */
type Packed = {
  tools: (readonly WorkspaceTool[])[];
  messages: Message[];
  histories: [message: number, before?: number][];
  steps: (
    | ToolStep
    | (Omit<ModelStep, Numbered | "reply"> & Partial<Record<Numbered, number>> & { reply: number[] })
  )[];
};

/** Steps as JSON text, whose length grows with their conversation's and not with the sum of its requests'. */
export function pack(steps: readonly SpanStep[]): string {
  const packed: Packed = { tools: [], messages: [], histories: [], steps: [] };
  const places = new Map<object, number>();
  const placeIn = <Item extends object>(list: Item[], item: Item) =>
    getOrCreate(places, item, () => list.push(item) - 1);

  function placeOf(history: History | undefined): number | undefined {
    const missing: History[] = [];
    for (let at = history; at && !places.has(at); at = at.before) missing.push(at);
    for (const each of missing.reverse()) {
      const message = placeIn(packed.messages, each.message);
      const before = each.before && places.get(each.before);
      places.set(each, packed.histories.push(before === undefined ? [message] : [message, before]) - 1);
    }
    return history && places.get(history);
  }

  packed.steps = steps.map((step) =>
    step.kind === "tool"
      ? step
      : {
          ...step,
          system: placeOf(step.system),
          request: placeOf(step.request),
          reply: step.reply.map((message) => placeIn(packed.messages, message)),
          tools: step.tools && placeIn(packed.tools, step.tools),
        },
  );
  return stringifyExact(packed);
}

/** `toolLists` gives equal definitions the same list, across all that is unpacked with it. */
export function unpack(
  text: string,
  histories: Histories,
  toolLists: Map<string, readonly WorkspaceTool[]>,
): SpanStep[] {
  const packed: Packed = parseExact(text);
  const tools = packed.tools.map((list) => getOrCreate(toolLists, stringifyExact(list), () => list));
  const known: History[] = [];
  for (const [message, before = -1] of packed.histories)
    known.push(histories.extend(known[before], packed.messages[message] as Message));
  return packed.steps.map((step) =>
    step.kind === "tool"
      ? step
      : {
          ...step,
          system: known[step.system ?? -1],
          request: known[step.request ?? -1],
          reply: step.reply.map((place) => packed.messages[place] as Message),
          tools: tools[step.tools ?? -1],
        },
  );
}
