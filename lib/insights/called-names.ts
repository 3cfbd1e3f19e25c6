import { distance } from "fastest-levenshtein";
import { countEach } from "../base/collections.ts";
import { callsOf } from "../conversation/message.ts";
import type { LoggedConversation } from "../logs/log.ts";
import type { Tool, Validator } from "../validator/index.ts";

// A log without tool definitions is checked against the workspace's catalog only if it is that agent's log. One
// conversation cannot show that, since its only call may be the wrong one, so the opening of the log decides.

/** How often the opening of a log calls each name, where it has no definitions. */
export type CalledNames = readonly (readonly [name: string, calls: number])[];

export type Sampled = LoggedConversation & { called?: CalledNames };

const OPENING = { conversations: 200, characters: 8_000_000, names: 100 };

export function namesCalledIn(conversations: readonly LoggedConversation[]): CalledNames {
  const replies = conversations.flatMap(({ tools, messages }) => (tools ? [] : messages));
  const calls = replies.flatMap((message) => (message.tools ? [] : callsOf(message)));
  const counts = countEach(calls.map(({ name }) => name));
  return [...counts].sort(([, first], [, second]) => second - first).slice(0, OPENING.names);
}

/** The same conversations, in order. Those without definitions get the names that the log's opening calls. */
export async function* withCalledNames(
  batches: AsyncIterable<LoggedConversation[]>,
): AsyncIterable<Sampled[]> {
  let held: LoggedConversation[] = [];
  let characters = 0;
  let called: CalledNames = [];
  const sampled = (batch: LoggedConversation[]): Sampled[] =>
    called.length === 0 ? batch : batch.map((each) => (each.tools ? each : { ...each, called }));

  for await (const batch of batches) {
    if (called.length > 0 || (held.length === 0 && batch.every(({ tools }) => tools))) {
      yield sampled(batch);
      continue;
    }
    held = held.concat(batch);
    for (const { messages } of batch) for (const { text } of messages) characters += text.length;
    if (held.length < OPENING.conversations && characters < OPENING.characters) continue;
    called = namesCalledIn(held.slice(0, OPENING.conversations));
    yield sampled(held.splice(0));
    characters = 0;
  }
  if (held.length === 0) return;
  called = namesCalledIn(held);
  yield sampled(held);
}

/** Whether one of these names is a tool's, or a slip of the pen away from it. */
export function touchesCatalog(called: CalledNames, tools: readonly Tool[]): boolean {
  const isSlip = (name: string, meant: string) =>
    Math.abs(name.length - meant.length) <= 2 && distance(name, meant) <= Math.min(2, meant.length / 5);
  return called.some(([name]) => tools.some((tool) => isSlip(name, tool.name)));
}

/** Whether a catalog has some of these names, and has or can suggest a tool for half of the calls. */
export function fitsCatalog(called: CalledNames, tools: readonly Tool[], validator: Validator): boolean {
  if (!touchesCatalog(called, tools)) return false;
  const isPlaced = (name: string) =>
    tools.some((tool) => tool.name === name) || validator.suggest(name).length > 0;
  return called.reduce((lead, [name, calls]) => lead + (isPlaced(name) ? calls : -calls), 0) >= 0;
}
