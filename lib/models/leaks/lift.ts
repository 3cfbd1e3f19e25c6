import type { LanguageModelV3ToolCall } from "@ai-sdk/provider";
import { digest } from "../../base/digest.ts";
import { REPLY_LIMITS } from "../../dialects/limits.ts";
import type { Part } from "../../dialects/streams.ts";
import type { Injection } from "../../events/model.ts";
import { type Prompt, resultText } from "../prompt.ts";
import { marksOf } from "../provider-data.ts";
import { findLeaks, identityOf, type LeakContext, type Protocol } from "./extract.ts";
import { HeldText } from "./held-text.ts";

type TextEdge = Extract<Part, { type: "text-start" | "text-end" }>;

/** Turns calls that a model wrote as text into `tool-call` parts, and keeps their markup out of the text. */
export async function* liftCalls(
  parts: AsyncIterable<Part>,
  prompt: Prompt,
  protocol: Protocol,
): AsyncGenerator<Part> {
  // With no tools on offer, markup is only text: code, say, that happens to look like a call.
  if (prompt.tools.length === 0) return yield* parts;
  const text = new HeldText();
  const made: LanguageModelV3ToolCall[] = [];
  const blocks: { at: number; injected?: Injection }[] = [];
  let reasoning = "";
  // A block starts with the first text that is shown. While a piece is held back, later blocks join it.
  let start: TextEdge = { type: "text-start", id: "text" };
  let end: TextEdge | undefined;
  let isOpen = false;

  function* show(delta: string, providerMetadata?: TextEdge["providerMetadata"]): Generator<Part> {
    if (delta === "" && !providerMetadata) return;
    if (!isOpen) yield start;
    isOpen = true;
    yield { type: "text-delta", id: start.id, delta, ...(providerMetadata && { providerMetadata }) };
  }

  function* close(rest: string): Generator<Part> {
    yield* show(rest);
    if (isOpen) yield { ...end, type: "text-end", id: start.id };
    isOpen = false;
    end = undefined;
  }

  function* finish(isCutShort: boolean): Generator<Part> {
    const context = contextOf(prompt, protocol);
    const inText = findLeaks(text.whole, context);
    yield* close(text.release(inText));
    // A model that goes on to answer or to call was only thinking about a call.
    const endsInThought = made.length === 0 && text.whole.trim() === "" && !isCutShort;
    const leaks = endsInThought ? findLeaks(reasoning, context) : inText;
    // Some servers parse a call and leave its markup in the text as well.
    const known = new Set(leaks.length > 0 ? made.map(identityOfPart) : []);
    const calls = leaks
      .flatMap((leak) => leak.calls.map((call) => ({ ...call, leak })))
      .filter((call) => known.size === 0 || !known.has(identityOf(call)))
      .slice(0, REPLY_LIMITS.calls + 1);

    for (const [position, { name, arguments: input, leak }] of calls.entries()) {
      const isAsAsked = protocol === "text" && leak.format === "hermes";
      const toolgate = {
        leaked: isAsAsked ? undefined : leak.format,
        notes: endsInThought ? ["The call was found in the model's reasoning"] : undefined,
        injected: blocks.findLast(({ at }) => at <= leak.start)?.injected,
      };
      yield {
        type: "tool-call",
        toolCallId: digest(`${protocol}:${prompt.prompt.length}:${position}:${name}`),
        toolName: name,
        input,
        providerMetadata: { toolgate },
      };
    }
  }

  for await (const part of parts) {
    if (part.type === "text-start") {
      blocks.push({ at: text.whole.length, injected: marksOf(part.providerMetadata).injected });
      if (!isOpen) start = part;
    } else if (part.type === "text-delta") yield* show(text.push(part.delta), part.providerMetadata);
    else if (part.type === "text-end") {
      end = part;
      if (!text.isHoldingAny) yield* close("");
    } else if (part.type === "finish" || part.type === "error") {
      yield* part.type === "finish"
        ? finish(part.finishReason.unified === "length")
        : close(text.release([]));
      yield part;
      return;
    } else {
      if (part.type === "reasoning-delta") reasoning += part.delta;
      if (part.type === "tool-call") made.push(part);
      yield part;
    }
  }
  yield* close(text.release([]));
}

function contextOf({ prompt, tools }: Prompt, protocol: Protocol): LeakContext {
  const results = prompt.flatMap(({ role, content }) => {
    if (role === "tool")
      return content.flatMap((part) => (part.type === "tool-result" ? resultText(part) : []));
    // The text protocol's own examples are there to be copied.
    if (role === "assistant" || protocol === "text") return [];
    return role === "system" ? content : content.flatMap((part) => (part.type === "text" ? part.text : []));
  });
  return { protocol, results, schemas: new Map(tools.map((tool) => [tool.name, tool.inputSchema])) };
}

function identityOfPart({ toolName, input }: LanguageModelV3ToolCall): string {
  return identityOf({ name: toolName, arguments: input });
}
