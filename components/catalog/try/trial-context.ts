import type { Context } from "@/lib/validator/schema.ts";

type Said = { instructions: string; message: string; results: string; succeeded: string[] };

/** The context of a trial call. It has a conversation only if the user has typed a message or results. */
export function trialContext({
  instructions,
  message,
  results,
  succeeded,
}: Said): Pick<Context, "messages" | "succeeded"> {
  if (!message && !results) return { succeeded };
  const messages = [
    // Without a prompt, the values gate takes the messages for a bare list of calls, and checks nothing.
    { role: "system", content: instructions || "No instructions." },
    ...(message ? [{ role: "user", content: message }] : []),
    ...succeeded.flatMap((name) => exchange(name, "")),
    ...(results ? exchange("an earlier call", results) : []),
  ];
  return { messages, succeeded };
}

/** A result needs its call, or the gate takes the start of the conversation to be missing, and only warns. */
function exchange(name: string, content: string): unknown[] {
  return [
    { role: "assistant", tool_calls: [{ id: name, type: "function", function: { name, arguments: "{}" } }] },
    { role: "tool", tool_call_id: name, content },
  ];
}
