import { OTLPLogExporter as JsonLogs } from "@opentelemetry/exporter-logs-otlp-http";
import { OTLPLogExporter as ProtobufLogs } from "@opentelemetry/exporter-logs-otlp-proto";
import { OTLPTraceExporter as JsonTraces } from "@opentelemetry/exporter-trace-otlp-http";
import { OTLPTraceExporter as ProtobufTraces } from "@opentelemetry/exporter-trace-otlp-proto";
import { BatchLogRecordProcessor, LoggerProvider, SimpleLogRecordProcessor } from "@opentelemetry/sdk-logs";
import { BatchSpanProcessor, SimpleSpanProcessor, TracerProvider } from "@opentelemetry/sdk-trace";
import { expect, onTestFinished, test, vi } from "vitest";
import { AGENTS, API_KEY } from "../../logs/spans/testing/agents.ts";
import { CALLS, startShopModel } from "../../logs/spans/testing/shop.ts";
import { DEFINITIONS } from "../../logs/spans/testing/spans.ts";
import { ok, restart, storedText, useApp } from "../testing/app.ts";
import { errands, listen, receiver } from "./testing/receiver.ts";

useApp();

const TOKEN = "the-server's-own-token";
const SIGNED = { authorization: `Bearer ${TOKEN}` };

const SETUPS = {
  "protobuf, in gzipped batches": {
    exporters: [ProtobufTraces, ProtobufLogs],
    processors: [BatchSpanProcessor, BatchLogRecordProcessor],
    compression: "gzip",
  },
  "JSON, one at a time": {
    exporters: [JsonTraces, JsonLogs],
    processors: [SimpleSpanProcessor, SimpleLogRecordProcessor],
  },
};
const [BATCHED, SINGLE] = Object.keys(SETUPS);

/** Runs an agent, with the official exporters pointed at a shared server on loopback. */
async function exportErrand(agent, setup, { spanLimits, tools, ...options } = {}) {
  const workspace = await receiver(tools);
  await restart({ TOOLGATE_TOKEN: TOKEN });
  const [origin, model] = [await listen(), await startShopModel()];
  onTestFinished(model.close);
  const { exporters, processors, compression } = SETUPS[setup];
  const [spans, logs] = ["traces", "logs"].map((signal, place) => {
    const url = `${origin}${workspace.path}/otlp/v1/${signal}`;
    const settings = { url, headers: SIGNED, compression, timeoutMillis: 25_000, concurrencyLimit: 100 };
    const exporter = new exporters[place](settings);
    return new processors[place]({ exporter });
  });
  const tracerProvider = new TracerProvider({ spanProcessors: [spans], spanLimits });
  const loggerProvider = new LoggerProvider({ processors: [logs] });

  await AGENTS[agent]({ baseUrl: model.baseUrl, tracerProvider, loggerProvider, ...options });
  // The last span ends just after its reply is handed over.
  await new Promise(setImmediate);
  await Promise.all([tracerProvider.shutdown(), loggerProvider.shutdown()]);
  expect(model.refusals).toEqual([]);
  return workspace;
}

async function expectErrand({ path, counts }) {
  expect(await counts(SIGNED)).toEqual(errands(1));
  const { calls } = await ok("GET", `${path}/insights/calls`, undefined, SIGNED);
  const found = calls
    .sort((one, other) => one.callId.localeCompare(other.callId))
    .map(({ callId, model, tool, result, rejection }) => [callId, model, tool, result, rejection?.gate]);
  const outcomes = [["error", "name"], ["ok"], ["error", "values"], ["ok"], ["ok"]];
  expect(found).toEqual(
    CALLS.map(([name], place) => [
      `call_${place + 1}`,
      "test-model",
      name,
      outcomes[place][0],
      outcomes[place][1],
    ]),
  );
}

test.each([
  ...Object.keys(AGENTS).map((agent) => [agent, BATCHED]),
  ...["OpenInference", "OpenTelemetry's own", "AI SDK 6", "AI SDK 7"].map((agent) => [agent, SINGLE]),
])("%s: %s", async (agent, setup) => {
  // A span may come before the events that hold its messages.
  vi.spyOn(console, "warn").mockImplementation(() => {});
  // Its events have no definitions, so the workspace's are used.
  const tools = agent === "OpenTelemetry's own" ? DEFINITIONS : [];
  const stream = setup === BATCHED && /AI SDK|OpenInference/.test(agent);
  await expectErrand(await exportErrand(agent, setup, { tools, stream }));
  expect(storedText()).not.toContain(API_KEY);
});

test("OpenInference, past the tracer's limit on attributes", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  await expectErrand(
    await exportErrand("OpenInference", BATCHED, { spanLimits: { attributeCountLimit: 12 } }),
  );
  expect(warn.mock.calls).toEqual([[expect.stringContaining("OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT")]]);
});

test.each([
  ["OpenInference", "OPENINFERENCE_HIDE_"],
  ["Traceloop", "TRACELOOP_TRACE_CONTENT"],
  ["OpenTelemetry's own", "CAPTURE_MESSAGE_CONTENT"],
  ["AI SDK 6", "recordInputs"],
  ["AI SDK 7", "recordInputs"],
])("%s without content rejects nothing, and is told of %s", async (agent, setting) => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const { path } = await exportErrand(agent, BATCHED, { content: false, tools: DEFINITIONS });
  expect(await ok("GET", `${path}/insights`, undefined, SIGNED)).toMatchObject({
    calls: 0,
    spansWarning: expect.stringContaining(setting),
  });
  expect(warn.mock.calls).toEqual([[expect.stringContaining(setting)]]);
});
