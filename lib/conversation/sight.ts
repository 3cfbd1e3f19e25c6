import type { Message } from "./message.ts";

/** What a tracing tool or an agent leaves in the place of text that it has taken out. */
const REMOVED =
  /__REDACTED__|[[<](?:REDACTED|redacted)\b[\w :-]{0,30}[\]>]|\[(?:[Oo]ld tool result content )?cleared\]/;
/** How agents introduce a summary that stands for earlier messages. A user who asks for a summary writes none of these. */
const SUMMARY =
  /continued from a previous conversation|produced a summary of its|(?:^\W*|(?:here|this|below|following)(?: is|'s) (?:an? |the )?)(?:summary of (?:the |our )?(?:previous |earlier |prior )?conversation|(?:previous |earlier |prior )?conversation summary)|^\W*<(?:\w+[_-])?summary>/im;
const OPENING_LENGTH = 300;
/** Parts that stand for earlier messages which only the provider can read. */
const HELD_HISTORY = /^(?:compaction|item_reference)$/;

const HELD = "the provider holds earlier messages";
export const SUMMARIZED = "earlier messages were replaced by a summary";

const isSummary = ({ role, text }: Message): boolean =>
  (role === "user" || role === "assistant") && SUMMARY.test(text.slice(0, OPENING_LENGTH));

/** Why calls may have been made that stand in no message, if this message shows it. It completes "Since …". */
export function whyMessagesAreMissing(message: Message): string | undefined {
  if (message.role !== "assistant" && message.attachments?.some((kind) => HELD_HISTORY.test(kind)))
    return HELD;
  return isSummary(message) ? SUMMARIZED : undefined;
}

/** Why the model may know values that do not stand in this message, if it may. It completes "Since …". */
export function whyOutOfSight(message: Message): string | undefined {
  const [part] = (message.role !== "assistant" && message.attachments) || [];
  if (part)
    return HELD_HISTORY.test(part) ? HELD : `the conversation has a part that cannot be read (${part})`;
  if (message.role === "system") return undefined;
  if (isSummary(message)) return SUMMARIZED;
  return REMOVED.test(message.text) ? "parts of the conversation were removed" : undefined;
}
