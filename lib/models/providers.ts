import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type {
  LanguageModelV3CallOptions,
  LanguageModelV3StreamPart,
  LanguageModelV3StreamResult,
} from "@ai-sdk/provider";
import { parseExact, unmarkText, unmarkValue } from "../base/json/exact.ts";
import { markResponse } from "../base/json/mark-stream.ts";
import type { JsonObject } from "../base/json/value.ts";
import { ChatMender } from "../dialects/chat/mender.ts";
import { ModelFailure, notTheApi } from "../dialects/failure.ts";
import type { RealModel } from "../events/model.ts";
import { functionToolsOf } from "./prompt.ts";

export type Post = (url: string, init: RequestInit | undefined, body: JsonObject) => Promise<Response>;

/** The SDK falls back on the environment for a key or an address that is undefined, so neither may be. */
type Connection = { id: string; baseUrl: string; apiKey: string; post: Post };
type Provider = (
  connection: Connection,
  options: LanguageModelV3CallOptions,
) => PromiseLike<LanguageModelV3StreamResult>;

/** Each request gets an SDK model of its own, as its `fetch` belongs to that request. */
export const PROVIDERS: Record<RealModel["provider"], Provider> = {
  async "openai-compatible"({ id, baseUrl, apiKey, post }, options) {
    const mender = new ChatMender(functionToolsOf(options));
    const provider = createOpenAICompatible({
      name: "compatible",
      baseURL: baseUrl,
      apiKey,
      includeUsage: true,
      fetch: async (url, init) => mender.mend(await post(String(url), init, bodyOf(init))),
    });
    const result = await provider.chatModel(id).doStream(options);
    return { ...result, stream: mender.restore(result.stream) };
  },

  openai({ id, baseUrl, apiKey, post }, options) {
    const provider = createOpenAI({ baseURL: baseUrl, apiKey, fetch: streamingFetch(post) });
    return provider.responses(id).doStream({
      ...options,
      // Unless told otherwise, the API tries strict mode, in which every optional parameter is required.
      tools: functionToolsOf(options).map((tool) => ({ ...tool, strict: false })),
      providerOptions: {
        ...options.providerOptions,
        openai: { ...options.providerOptions?.openai, store: false },
      },
    });
  },

  anthropic({ id, baseUrl, apiKey, post }, options) {
    return createAnthropic({ baseURL: baseUrl, apiKey, fetch: streamingFetch(post) })(id).doStream(options);
  },

  // The SDK turns schemas into Gemini's OpenAPI subset: it drops constraints, throws on some references and
  // enums, and passes on keywords that Gemini refuses. `parametersJsonSchema` takes them as they are.
  async google({ id, baseUrl, apiKey, post }, options) {
    const functionDeclarations = functionToolsOf(options).map(({ name, description, inputSchema }) => {
      const { $schema: _dialect, ...parametersJsonSchema } = inputSchema;
      return { name, description: description ?? "", parametersJsonSchema };
    });
    const tools = functionDeclarations.length > 0 ? { tools: [{ functionDeclarations }] } : {};
    // Gemini sends arguments as an object, not as text, so the SDK would round their numbers.
    const provider = createGoogleGenerativeAI({
      baseURL: baseUrl,
      apiKey,
      fetch: async (url, init) => markResponse(await streamingFetch(post, unmarkValue(tools))(url, init)),
    });
    const result = await provider(id).doStream({ ...options, tools: undefined });
    return { ...result, stream: result.stream.pipeThrough(unmarkArguments()) };
  },
};

function unmarkArguments() {
  return new TransformStream<LanguageModelV3StreamPart, LanguageModelV3StreamPart>({
    transform(part, controller) {
      if (part.type === "tool-call") controller.enqueue({ ...part, input: unmarkText(part.input) });
      else if (part.type === "tool-input-delta")
        controller.enqueue({ ...part, delta: unmarkText(part.delta) });
      else controller.enqueue(unmarkValue(part));
    },
  });
}

function streamingFetch(post: Post, additions: JsonObject = {}): typeof fetch {
  return async (url, init) => {
    const response = await post(String(url), init, { ...bodyOf(init), ...additions });
    if (!/html|json/.test(response.headers.get("content-type") ?? "")) return response;
    throw new ModelFailure(notTheApi("something other than a stream of events"));
  };
}

function bodyOf(init: RequestInit | undefined): JsonObject {
  return parseExact(unmarkText(String(init?.body)));
}
