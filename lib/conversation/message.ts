import type * as z from "zod";
import type { providerDataSchema, reasoningSchema, toolCallSchema } from "./schema.ts";

export type ProviderData = z.infer<typeof providerDataSchema>;
export type Reasoning = z.infer<typeof reasoningSchema>;
export type ToolCall = z.infer<typeof toolCallSchema>;

/** The kinds of the parts that the model sees and that are not text, such as `image_url`. */
type Attachments = { attachments?: string[] };

export type UserMessage = Attachments & {
  role: "user";
  /** The user's own words. */
  text: string;
};

export type AssistantMessage = {
  role: "assistant";
  text: string;
  reasoning?: Reasoning[];
  calls: ToolCall[];
};

export type ToolResult = Attachments & {
  role: "tool";
  /** Empty in a format that pairs results with calls by `name` or by order. */
  callId: string;
  name?: string;
  text: string;
  /** The result as data, where it came as data and not as text. */
  value?: unknown;
  /** Left out when the format has no flag for it. */
  isError?: boolean;
};

/** One message of a conversation, in no provider's format. */
export type Message =
  (Attachments & { role: "system"; text: string }) | UserMessage | AssistantMessage | ToolResult;

export function callsOf(message: Message): ToolCall[] {
  return message.role === "assistant" ? message.calls : [];
}

/** The system prompt: all system messages, in order. */
export function systemIn(messages: readonly Message[]): string {
  return joinTexts(messages.filter(({ role }) => role === "system"));
}

export function joinTexts(parts: readonly { text: string }[]): string {
  return parts.flatMap(({ text }) => text || []).join("\n\n");
}

/** Some formats send a reply's reasoning, its text and each of its calls as messages of their own. This joins them. */
export function withWholeReplies(messages: readonly Message[]): Message[] {
  const whole: Message[] = [];
  let pieces: AssistantMessage[] = [];
  for (const [index, message] of messages.entries()) {
    if (message.role !== "assistant") whole.push(message);
    else if (pieces.push(message) && messages[index + 1]?.role !== "assistant") {
      const reasoning = pieces.flatMap((piece) => piece.reasoning ?? []);
      whole.push({ role: "assistant", text: joinTexts(pieces), reasoning, calls: pieces.flatMap(callsOf) });
      pieces = [];
    }
  }
  return whole;
}
