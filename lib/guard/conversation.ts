import { asText, type JsonObject } from "../base/json/value.ts";
import { type Exchange, Exchanges, type TranscriptReply } from "../conversation/exchanges.ts";
import { entriesOf } from "../conversation/read.ts";
import type { Turn } from "../events/model.ts";
import type { Context } from "../validator/index.ts";
import type { AgentCatalog } from "./catalog.ts";
import { objectiveAfter } from "./intent.ts";

/** What an agent's request says has happened so far. */
export type AgentConversation = { system: string; exchanges: Exchange[] };

/** Reads messages in OpenAI's form or the AI SDK's. */
export function conversationOf(messages: readonly JsonObject[]): AgentConversation {
  const exchanges = new Exchanges();
  for (const message of messages) exchanges.add(entriesOf(message) ?? []);
  return { system: exchanges.system, exchanges: exchanges.all };
}

/** The context in which the Playground would check a call at this point of the conversation. */
export function contextIn(
  { exchanges }: AgentConversation,
  { toolbox, known }: AgentCatalog,
): Context & { objective: string } {
  const messages = exchanges.flatMap((exchange) => exchange.messages);
  const calls = exchanges.flatMap(({ replies }) => replies).flatMap((reply) => reply.calls);
  return {
    ...objectiveAfter(toolbox.validator, messages),
    succeeded: calls.filter(({ result }) => result && !result.isError).map(({ name }) => known(name)),
  };
}

export function turnsIn({ exchanges }: AgentConversation): Turn[] {
  return exchanges.flatMap(({ prompt, replies }): Turn[] => [
    { role: "user", text: prompt },
    ...replies.flatMap(turnsOfReply),
  ]);
}

function turnsOfReply({ text, calls }: TranscriptReply): Turn[] {
  const results = calls.flatMap(({ id = "", result }): Turn[] => {
    if (!result) return [];
    const { value, isError } = result;
    return [{ role: "tool", callId: id, text: asText(value), isError }];
  });
  return [
    { role: "assistant", text, calls: calls.map(({ id = "", result, ...call }) => ({ id, ...call })) },
    ...results,
  ];
}
