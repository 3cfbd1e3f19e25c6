import { createHash } from "node:crypto";
import type { LanguageModelV3Message, LanguageModelV3Middleware } from "@ai-sdk/provider";
import { isBound } from "../dialects/signatures.ts";
import { type Part, partsOf, streamOf } from "../dialects/streams.ts";
import { gather } from "./gather.ts";

/**
 * Claude refuses a request in which anything has changed before one of its thinking blocks. This marks each block
 * with a hash of the request that it answered, and later sends it only where that same request precedes it.
 */
export const boundThinking: LanguageModelV3Middleware = {
  specificationVersion: "v3",
  wrapStream: streamBound,
  wrapGenerate: async (call) => gather(await streamBound(call)),
};

type Call = Parameters<NonNullable<LanguageModelV3Middleware["wrapStream"]>>[0];

async function streamBound({ model, params }: Call) {
  const hash = createHash("sha256").update(JSON.stringify(params.tools ?? []));
  const prefix = (): string => hash.copy().digest("base64url");
  const prompt = params.prompt.map((message) => {
    const sent = withoutStaleThinking(message, prefix());
    hash.update(JSON.stringify(sent));
    return sent;
  });
  const result = await model.doStream({ ...params, prompt });
  return { ...result, stream: streamOf(marked(partsOf(result.stream), prefix())) };
}

function withoutStaleThinking(message: LanguageModelV3Message, prefix: string): LanguageModelV3Message {
  if (message.role !== "assistant") return message;
  const content = message.content.filter(
    ({ type, providerOptions: data }) =>
      type !== "reasoning" || !isBound(data) || data?.binding?.prefix === prefix,
  );
  // The message's own options repeat its reasoning, for Chat Completions.
  return content.length === message.content.length ? message : { role: "assistant", content };
}

async function* marked(parts: AsyncIterable<Part>, prefix: string): AsyncGenerator<Part> {
  for await (const part of parts) {
    yield "providerMetadata" in part && isBound(part.providerMetadata)
      ? { ...part, providerMetadata: { ...part.providerMetadata, binding: { prefix } } }
      : part;
  }
}
