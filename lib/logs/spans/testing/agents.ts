import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { LegacyOpenTelemetry, OpenTelemetry } from "@ai-sdk/otel";
import { OpenAIInstrumentation as OpenInference } from "@arizeai/openinference-instrumentation-openai";
import { context } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import { OpenAIInstrumentation as Official } from "@opentelemetry/instrumentation-openai";
import { OpenAIInstrumentation as Traceloop } from "@traceloop/instrumentation-openai";
import * as sdk6 from "ai";
import * as sdk7 from "ai-v7";
import OpenAI from "openai";
import { PROMPT, SYSTEM, TOOLS } from "./shop.ts";

// Agents as their users write them, each under a real instrumentation package.
// One takes `{ baseUrl, tracerProvider, loggerProvider, stream?, content? }`, and runs the shop's errand once.

context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());

export const API_KEY = "sk-shop-0123456789abcdef";

/** A plain client loop with no span of its own, so each request is a trace. */
async function clientLoop({ baseUrl, stream }) {
  const { completions } = new OpenAI({ baseURL: baseUrl, apiKey: API_KEY }).chat;
  const messages = [
    { role: "system", content: SYSTEM },
    { role: "user", content: PROMPT },
  ];
  const tools = Object.entries(TOOLS).map(([name, { description, parameters }]) => ({
    type: "function",
    function: { name, description, parameters },
  }));
  for (;;) {
    const request = { model: "test-model", messages, tools };
    const reply = await (stream
      ? completions.stream(request).finalChatCompletion()
      : completions.create(request));
    const { content, tool_calls } = reply.choices[0].message;
    if (!tool_calls?.length) return;
    messages.push({ role: "assistant", content, tool_calls });
    for (const { id, function: call } of tool_calls)
      messages.push({ role: "tool", tool_call_id: id, content: resultOf(call) });
  }
}

function resultOf({ name, arguments: text }) {
  try {
    if (!TOOLS[name]) throw new Error("There is no such tool");
    return JSON.stringify(TOOLS[name].run(JSON.parse(text)));
  } catch (error) {
    return `Error: ${error.message}`;
  }
}

/** The instrumentations patch the client's classes, which the next one must find as they were. */
const patching = (create, patch) => async (options) => {
  const classes = [OpenAI.Chat.Completions, OpenAI.Completions, OpenAI.Embeddings, OpenAI.Responses];
  const originals = classes.map(({ prototype }) => prototype.create);
  const instrumentation = create(options.content ?? true);
  instrumentation.setTracerProvider(options.tracerProvider);
  instrumentation.setLoggerProvider?.(options.loggerProvider);
  patch(instrumentation);
  try {
    await clientLoop(options);
  } finally {
    instrumentation.unpatch?.(OpenAI);
    instrumentation.disable();
    for (const [index, { prototype }] of classes.entries()) prototype.create = originals[index];
  }
};

const aiSdk =
  (sdk, telemetry) =>
  async ({ baseUrl, tracerProvider, stream, content = true }) => {
    const tools = Object.entries(TOOLS).map(([name, { description, parameters, run }]) => [
      name,
      { description, inputSchema: sdk.jsonSchema(parameters), execute: async (args) => run(args) },
    ]);
    const options = {
      model: createOpenAICompatible({ name: "shop", baseURL: baseUrl })("test-model"),
      // The AI SDK copies these into its spans.
      headers: { authorization: `Bearer ${API_KEY}` },
      system: SYSTEM,
      prompt: PROMPT,
      tools: Object.fromEntries(tools),
      stopWhen: sdk.stepCountIs(10),
      ...telemetry(tracerProvider.getTracer("ai"), { recordInputs: content, recordOutputs: content }),
    };
    await (stream ? sdk.streamText(options).consumeStream() : sdk.generateText(options));
  };

const through = (Integration) => (tracer, recording) => ({
  telemetry: { integrations: [new Integration({ tracer })], ...recording },
});

export const AGENTS = {
  OpenInference: patching(
    (content) => new OpenInference({ traceConfig: { hideInputs: !content, hideOutputs: !content } }),
    (instrumentation) => instrumentation.manuallyInstrument(OpenAI),
  ),
  Traceloop: patching(
    (traceContent) => new Traceloop({ traceContent }),
    (instrumentation) => instrumentation.manuallyInstrument(OpenAI),
  ),
  "OpenTelemetry's own": patching(
    (captureMessageContent) => new Official({ captureMessageContent }),
    (instrumentation) => instrumentation.getModuleDefinitions()[0].patch(OpenAI),
  ),
  "AI SDK 6": aiSdk(sdk6, (tracer, recording) => ({
    experimental_telemetry: { isEnabled: true, tracer, ...recording },
  })),
  "AI SDK 7": aiSdk(sdk7, through(OpenTelemetry)),
  "AI SDK 7, legacy": aiSdk(sdk7, through(LegacyOpenTelemetry)),
};
