import type { LanguageModelV3ToolCall } from "@ai-sdk/provider";
import { digest } from "../../base/digest.ts";
import { asText } from "../../base/json/value.ts";
import { REPLY_LIMITS } from "../../dialects/limits.ts";
import type { Part } from "../../dialects/streams.ts";
import type { Injection } from "../../events/model.ts";
import type { Tool } from "../../validator/schema.ts";
import { marksOf } from "../provider-data.ts";
import type { Seen } from "./echoes.ts";
import { findLeaks, type Protocol } from "./extract.ts";
import { HeldText } from "./held-text.ts";
import { identityOf } from "./identity.ts";

type TextEdge = Extract<Part, { type: "text-start" | "text-end" }>;

/** What the model was sent. */
type Asked = { messages: readonly Seen[]; tools: readonly Pick<Tool, "name" | "parameters">[] };

/** Turns calls that a model wrote as text into `tool-call` parts, and keeps their markup out of the text. */
export async function* liftCalls(
  parts: AsyncIterable<Part>,
  { messages, tools }: Asked,
  protocol: Protocol,
): AsyncGenerator<Part> {
  // With no tools on offer, markup is only text: code, say, that happens to look like a call.
  if (tools.length === 0) return yield* parts;
  const schemas = new Map(tools.map(({ name, parameters }) => [name, parameters]));
  const text = new HeldText(schemas);
  /** Of the tools that the provider ran itself during this reply. */
  const results: unknown[] = [];
  const made: LanguageModelV3ToolCall[] = [];
  const blocks: { at: number; injected?: Injection }[] = [];
  let reasoning = "";
  // A block starts with the first text that is shown. Its edges wait, like its text, behind a piece that is held back.
  const edges: { at: number; edge: TextEdge }[] = [];
  let start: TextEdge = { type: "text-start", id: "text" };
  let isOpen = false;
  let shown = 0;

  function* say(delta: string, providerMetadata?: TextEdge["providerMetadata"]): Generator<Part> {
    if (delta === "" && !providerMetadata) return;
    if (!isOpen) yield start;
    isOpen = true;
    shown += delta.length;
    yield { type: "text-delta", id: start.id, delta, ...(providerMetadata && { providerMetadata }) };
  }

  function* cross(edge: TextEdge): Generator<Part> {
    if (!isOpen && edge.type === "text-start") start = edge;
    if (!isOpen || edge.type === "text-start") return;
    isOpen = false;
    yield { ...edge, id: start.id };
  }

  function* show(delta: string, providerMetadata?: TextEdge["providerMetadata"]): Generator<Part> {
    const from = shown;
    const waiting = edges.findIndex(({ at }) => at > from + delta.length);
    for (const { at, edge } of edges.splice(0, waiting < 0 ? edges.length : waiting)) {
      yield* say(delta.slice(shown - from, at - from));
      yield* cross(edge);
    }
    yield* say(delta.slice(shown - from), providerMetadata);
  }

  function* close(rest: string): Generator<Part> {
    yield* show(rest);
    // Where markup was taken out, the text ends before its last edges.
    yield* cross(
      edges.find(({ edge }) => edge.type === "text-end")?.edge ?? { type: "text-end", id: start.id },
    );
  }

  function* seen(): Generator<Seen> {
    yield* messages;
    for (const result of results) yield { role: "tool", text: asText(result) };
  }

  function* finish(isCutShort: boolean): Generator<Part> {
    const leaksIn = (written: string) => findLeaks(written, { protocol, schemas, seen: seen(), isCutShort });
    const inText = leaksIn(text.whole);
    yield* asReasoning(inText.flatMap(({ thought }) => thought ?? []).join("\n\n"));
    yield* close(text.release(inText));
    // A model that goes on to answer or to call was only thinking about a call.
    const endsInThought = made.length === 0 && text.whole.trim() === "" && !isCutShort;
    const leaks = endsInThought ? leaksIn(reasoning) : inText;
    // Some servers parse a call and leave its markup in the text as well.
    const known = new Set(leaks.length > 0 ? made.map(identityOfPart) : []);
    const calls = leaks
      .flatMap((leak) => (leak.call ? { ...leak.call, leak } : []))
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
        toolCallId: digest(`${protocol}:${messages.length}:${position}:${name}`),
        toolName: name,
        input,
        providerMetadata: { toolgate },
      };
    }
  }

  for await (const part of parts) {
    if (part.type === "text-start" || part.type === "text-end") {
      const at = text.whole.length;
      if (part.type === "text-start") blocks.push({ at, injected: marksOf(part.providerMetadata).injected });
      edges.push({ at, edge: part });
      yield* show("");
    } else if (part.type === "text-delta") {
      yield* show(text.push(part.delta), part.providerMetadata);
    } else if (part.type === "finish" || part.type === "error") {
      yield* part.type === "finish"
        ? finish(part.finishReason.unified === "length")
        : close(text.release([]));
      yield part;
      return;
    } else {
      if (part.type === "reasoning-delta") reasoning += part.delta;
      if (part.type === "tool-call") made.push(part);
      if (part.type === "tool-result") results.push(part.result);
      yield part;
    }
  }
  yield* close(text.release([]));
}

function asReasoning(delta: string): Part[] {
  const id = "leaked-reasoning";
  if (delta === "") return [];
  return [
    { type: "reasoning-start", id },
    { type: "reasoning-delta", id, delta },
    { type: "reasoning-end", id },
  ];
}

function identityOfPart({ toolName, input }: LanguageModelV3ToolCall): string {
  return identityOf({ name: toolName, arguments: input });
}
