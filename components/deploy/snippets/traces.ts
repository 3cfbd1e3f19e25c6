import { lines, type Site, TOKEN_HEADERS } from "./site.ts";

export type Tracing = { install?: string; code: string };

/** OpenInference spends several attributes on each message, and a tracer's default drops all but 128. */
const ATTRIBUTES = 10_000;

/** `start` may use `tracerProvider`. */
const typescript =
  (packages: string, imports: string, start: string) =>
  ({ base, needsToken }: Site): Tracing => ({
    install: `npm install @opentelemetry/api @opentelemetry/sdk-trace @opentelemetry/exporter-trace-otlp-proto ${packages}`,
    code: lines(
      imports,
      'import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-proto";',
      'import { BatchSpanProcessor, TracerProvider } from "@opentelemetry/sdk-trace";',
      "",
      "const exporter = new OTLPTraceExporter({",
      `  url: "${base}/otlp/v1/traces",`,
      needsToken && `  headers: ${TOKEN_HEADERS.typescript},`,
      "});",
      "const tracerProvider = new TracerProvider({",
      "  spanProcessors: [new BatchSpanProcessor({ exporter })],",
      `  spanLimits: { attributeCountLimit: ${ATTRIBUTES} },`,
      "});",
      'process.once("beforeExit", () => tracerProvider.shutdown().catch(console.error));',
      "",
      start,
    ),
  });

/** OpenInference's instrumentations for one SDK. `target` is what the TypeScript one patches, as `imported` binds it. */
function openInference(slug: string, name: string, imported: string, target: string, remark?: string) {
  const npmName = `@arizeai/openinference-instrumentation-${slug}`;
  return {
    typescript: typescript(
      npmName,
      lines(imported, `import { ${name}Instrumentation } from "${npmName}";`),
      lines(
        remark && `// ${remark}`,
        `new ${name}Instrumentation({ tracerProvider }).manuallyInstrument(${target});`,
      ),
    ),
    python: ({ base, needsToken }: Site): Tracing => ({
      install: `pip install opentelemetry-sdk opentelemetry-exporter-otlp-proto-http openinference-instrumentation-${slug}`,
      code: lines(
        needsToken && "import os",
        `from openinference.instrumentation.${slug.replace("-", "_")} import ${name}Instrumentor`,
        "from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter",
        "from opentelemetry.sdk.trace import SpanLimits, TracerProvider",
        "from opentelemetry.sdk.trace.export import BatchSpanProcessor",
        "",
        "exporter = OTLPSpanExporter(",
        `    endpoint="${base}/otlp/v1/traces",`,
        needsToken && `    headers=${TOKEN_HEADERS.python},`,
        ")",
        `provider = TracerProvider(span_limits=SpanLimits(max_span_attributes=${ATTRIBUTES}))`,
        "provider.add_span_processor(BatchSpanProcessor(exporter))",
        remark && `# ${remark}`,
        `${name}Instrumentor().instrument(tracer_provider=provider)`,
      ),
    }),
  };
}

export const openai = openInference("openai", "OpenAI", 'import OpenAI from "openai";', "OpenAI");

export const anthropic = openInference(
  "anthropic",
  "Anthropic",
  'import Anthropic from "@anthropic-ai/sdk";',
  "Anthropic",
);

export const openaiAgents = openInference(
  "openai-agents",
  "OpenAIAgents",
  'import * as agents from "@openai/agents";',
  "agents",
  "This replaces the SDK's export of traces to OpenAI.",
);

export const langGraph = openInference(
  "langchain",
  "LangChain",
  'import * as callbacks from "@langchain/core/callbacks/manager";',
  "callbacks",
);

export const aiSdk = {
  v7: typescript(
    "@ai-sdk/otel",
    lines(
      'import { registerTelemetry, type Telemetry } from "ai";',
      'import { OpenTelemetry } from "@ai-sdk/otel";',
    ),
    // The package pins its own copy of `ai`, whose types differ from a newer one's. Hence the cast.
    'registerTelemetry(new OpenTelemetry({ tracer: tracerProvider.getTracer("ai") }) as Telemetry);',
  ),
  v6: typescript(
    "@opentelemetry/context-async-hooks",
    lines(
      'import { context } from "@opentelemetry/api";',
      'import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";',
    ),
    lines(
      "context.setGlobalContextManager(new AsyncLocalStorageContextManager());",
      "// Pass this to each generateText and streamText.",
      'export const experimental_telemetry = { isEnabled: true, tracer: tracerProvider.getTracer("ai") };',
    ),
  ),
};

export const other = {
  environment: ({ base, needsToken }: Site): Tracing => ({
    code: lines(
      `export OTEL_EXPORTER_OTLP_ENDPOINT=${base}/otlp`,
      "export OTEL_EXPORTER_OTLP_PROTOCOL=http/protobuf",
      needsToken && 'export OTEL_EXPORTER_OTLP_HEADERS="x-toolgate-token=$TOOLGATE_TOKEN"',
      `export OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT=${ATTRIBUTES}`,
    ),
  }),
};
