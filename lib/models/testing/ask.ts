import { readFileSync } from "node:fs";
import type { LanguageModelV3 } from "@ai-sdk/provider";
import { onTestFinished } from "vitest";
import type { Message } from "../../conversation/message.ts";
import { type Part, streamOf } from "../../dialects/streams.ts";
import type { ModelError, ModelRequest } from "../../events/model.ts";
import type { Tool } from "../../validator/schema.ts";
import { connectModel } from "../connect.ts";
import type { ModelHandle } from "../handle.ts";
import { askModel, type StepOptions } from "../step.ts";
import { startProvider } from "./provider-server.ts";

export const WEATHER: Tool = {
  name: "get_weather",
  description: "Tells the weather",
  parameters: {
    type: "object",
    properties: { city: { type: "string" }, days: { type: "integer" } },
    required: ["city"],
  },
};

export const QUESTION: Message = { role: "user", text: "Weather in Oslo?" };

/** A scripted server that closes with the test, and a handle on it. */
export async function serve(...options: Parameters<typeof startProvider>) {
  const server = await startProvider(...options);
  onTestFinished(server.close);
  return { ...server, handle: connectModel(server.model, { apiKey: options[2]?.apiKey }) };
}

/** Runs one step, and records what the callbacks were given. */
export async function ask(model: ModelHandle, options: Partial<StepOptions> = {}) {
  const requests: ModelRequest[] = [];
  const retries: { attempt: number; error: ModelError; delayMs: number }[] = [];
  const shown = { text: "", reasoning: "" };
  const outcome = await askModel({
    model,
    system: "Be brief.",
    messages: [QUESTION],
    tools: [WEATHER],
    signal: new AbortController().signal,
    onRequest: (request) => void requests.push(request),
    onRetry: (retry) => void retries.push(retry),
    onDelta(kind, text) {
      shown[kind] += text;
    },
    ...options,
  });
  return { outcome, requests, retries, shown };
}

export async function answerOf(model: ModelHandle, options?: Partial<StepOptions>) {
  const { outcome, ...seen } = await ask(model, options);
  if (!outcome.ok) throw new Error(`Expected an answer, got: ${outcome.error.message}`);
  return { ...outcome, ...seen };
}

export async function errorOf(model: ModelHandle, options?: Partial<StepOptions>) {
  const { outcome, ...seen } = await ask(model, options);
  if (outcome.ok) throw new Error(`Expected an error, got: ${JSON.stringify(outcome)}`);
  return { ...outcome.error, ...seen };
}

export const FINISH: Extract<Part, { type: "finish" }> = {
  type: "finish",
  finishReason: { unified: "stop", raw: "stop" },
  usage: {
    inputTokens: { total: 3, noCache: 3, cacheRead: 0, cacheWrite: 0 },
    outputTokens: { total: 2, text: 2, reasoning: 0 },
  },
};

/** A model that streams the given parts, with no server behind it. */
export function modelOf(parts: Iterable<Part> | AsyncIterable<Part>): ModelHandle {
  async function* replay() {
    yield* parts;
  }
  const languageModel: LanguageModelV3 = {
    specificationVersion: "v3",
    provider: "test",
    modelId: "parts",
    supportedUrls: {},
    doGenerate: () => Promise.reject(new Error("This model only streams")),
    doStream: async () => ({ stream: streamOf(replay()) }),
  };
  return { languageModel };
}

/** The recorded faults whose kind matches. */
export function recordedFaults<Input>(kind: RegExp): { id: string; kind: string; input: Input }[] {
  const lines = readFileSync(new URL("../../run/testing/faults.jsonl", import.meta.url), "utf8");
  const faults = lines.trim().split("\n");
  return faults.map((line) => JSON.parse(line)).filter((fault) => kind.test(fault.kind));
}
