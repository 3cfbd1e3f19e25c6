import { valueAt } from "../../base/json/value.ts";
import { chatChunk, chatDialect, chatRequest, completion, toolCallsOf } from "./chat-dialect.ts";
import { type Dialect, demand, demandPlainRoot, parse, pieces, type Said } from "./dialect.ts";
import { SKIPPED_SIGNATURE, THOUGHT_SIGNATURE } from "./gemini-dialect.ts";
import { Signatures } from "./signatures.ts";

// Chat Completions servers that want a model's reasoning back, each in a field of its own.

const repliesIn = (body: unknown) =>
  parse(chatRequest, body).messages.filter((message) => message.role === "assistant");

export const deepseekDialect: Dialect = {
  ...chatDialect,
  check(body, ...rest) {
    chatDialect.check(body, ...rest);
    demand(
      !parse(chatRequest, body).tools ||
        repliesIn(body).every(({ reasoning_content }) => reasoning_content !== undefined),
      "The `reasoning_content` in the thinking mode must be passed back to the API",
    );
  },
  whole: (said) => completion(said, { reasoning_content: said.reasoning }),
};

const CLAUDE_DETAIL = { type: "reasoning.text", format: "anthropic-claude-v1", index: 0 };

function signaturesAfter(body: unknown): Signatures {
  const { messages, tools } = parse(chatRequest, body);
  const signatures = new Signatures();
  signatures.read(tools);
  for (const message of messages) {
    const { reasoning_details = [], tool_calls } = message.role === "assistant" ? message : {};
    for (const { text, signature } of reasoning_details) signatures.verify(String(text), String(signature));
    signatures.read([message.content || "", tool_calls]);
  }
  return signatures;
}

/** OpenRouter in front of Claude. A stream has each of its `reasoning_details` in fragments. */
export const openRouterDialect: Dialect = {
  ...chatDialect,
  check(body, ...rest) {
    chatDialect.check(body, ...rest);
    for (const tool of parse(chatRequest, body).tools ?? []) demandPlainRoot(tool.function.parameters);
    signaturesAfter(body);
  },
  content(said, body) {
    const thoughts = pieces(said.reasoning).map((text) =>
      chatChunk({ reasoning: text, reasoning_details: [{ ...CLAUDE_DETAIL, text }] }),
    );
    const signature = signaturesAfter(body).sign(said.reasoning);
    if (said.reasoning) thoughts.push(chatChunk({ reasoning_details: [{ ...CLAUDE_DETAIL, signature }] }));
    return [...thoughts, ...chatDialect.content({ ...said, reasoning: "" }, body)];
  },
  whole(said, body) {
    const { reasoning: text } = said;
    const detail = { ...CLAUDE_DETAIL, text, signature: signaturesAfter(body).sign(text) };
    return completion(said, text ? { reasoning: text, reasoning_details: [detail] } : {});
  },
};

function signedCallsOf(said: Said): object[] {
  const extra_content = { google: { thought_signature: THOUGHT_SIGNATURE } };
  return toolCallsOf(said).map((call, index) => ({ index, ...call, ...(index === 0 && { extra_content }) }));
}

/** Gemini 3 at Google's Chat Completions endpoint, which signs the first call of each reply. */
export const geminiChatDialect: Dialect = {
  ...chatDialect,
  check(body, ...rest) {
    chatDialect.check(body, ...rest);
    for (const [first] of repliesIn(body).map(({ tool_calls = [] }) => tool_calls)) {
      const signature = valueAt(first, ["extra_content", "google", "thought_signature"]);
      demand(
        !first || signature === THOUGHT_SIGNATURE || signature === SKIPPED_SIGNATURE,
        "Function call is missing a thought_signature",
      );
    }
  },
  content: (said) => [chatChunk({ role: "assistant", content: said.text, tool_calls: signedCallsOf(said) })],
  whole: (said) => completion(said, said.calls.length > 0 ? { tool_calls: signedCallsOf(said) } : {}),
};
