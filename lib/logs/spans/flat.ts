import { asText, isJsonObject, type JsonObject, listOr, objectOr, textOf } from "../../base/json/value.ts";
import { LIMITS } from "../../base/limits.ts";
import { unpacked } from "../keys.ts";
import { timeOf } from "../time.ts";
import { type Attributes, idOf, logSpan, type Span } from "./span.ts";

// One span or log record as plain JSON: from Phoenix's API or its table of spans, or from a console exporter.

/** Tracers keep 128 attributes by default. A flat span does not say that more were dropped, and Phoenix moves a few. */
const AT_DEFAULT_LIMIT = { least: 124, most: 132 };

/** Phoenix nests attributes again. These lists were spelt `llm.tools.0.…` when they were sent. */
const SPELT_LIST =
  /^llm\.(?:(?:in|out)put_messages|tools|request\.functions)$|^gen_ai\.(?:prompt|completion)$|\.(?:tool_calls|contents)$/;
/** These hold data, and no further attributes. */
const DATA = /\.(?:value|arguments|args|result|json_schema|(?:invocation_)?parameters|content|input|output)$/;

function idsOf(record: JsonObject): Pick<Span, "trace" | "id"> {
  const context = objectOr(record.context);
  return {
    trace: idOf(context.trace_id ?? record["context.trace_id"] ?? record.trace_id ?? record.traceId),
    id: idOf(context.span_id ?? record["context.span_id"] ?? record.span_id ?? record.spanId ?? record.id),
  };
}

export function isFlatSpan(record: JsonObject): boolean {
  return (
    ("context.span_id" in record || isJsonObject(record.attributes)) &&
    !record.messages &&
    idsOf(record).trace !== ""
  );
}

export function readFlatSpan(record: JsonObject): Span {
  const attributes = attributesOf(record);
  const start = timeOf(record.start_time ?? record.timestamp ?? record.observed_timestamp) ?? 0;
  if ("body" in record) {
    const { body, event_name, eventName } = record;
    return logSpan({
      ...idsOf(record),
      attributes,
      at: start,
      name: event_name ?? eventName,
      body,
      hasDropped: false,
    });
  }
  const status = objectOr(record.status);
  const code = asText(record.status_code ?? status.status_code ?? status.code);
  const message = textOf(record.status_message ?? status.description ?? status.message) ?? "";
  const microseconds = typeof record.duration === "number" ? record.duration : 0;
  return {
    ...idsOf(record),
    parent: idOf(record.parent_id ?? record.parentId ?? objectOr(record.parentSpanContext).spanId),
    name: textOf(record.name) ?? "",
    start,
    end: timeOf(record.end_time) ?? start + microseconds / 1000,
    attributes,
    events: listOr(unpacked(record.events))
      .filter(isJsonObject)
      .map((event) => ({ name: textOf(event.name) ?? "", attributes: attributesOf(event) })),
    error: /^2$|ERROR$/.test(code) ? message : undefined,
    hasDropped: attributes.size >= AT_DEFAULT_LIMIT.least && attributes.size <= AT_DEFAULT_LIMIT.most,
    isLog: false,
  };
}

function attributesOf(record: JsonObject): Attributes {
  const attributes = new Map<string, unknown>();
  function add(name: string, given: unknown, depth: number): void {
    const value = SPELT_LIST.test(name) ? unpacked(given) : given;
    const isNested = isJsonObject(value) ? !DATA.test(name) : Array.isArray(value) && SPELT_LIST.test(name);
    if (isNested && depth < LIMITS.nesting)
      for (const [key, member] of Object.entries(value as object)) add(`${name}.${key}`, member, depth + 1);
    else if (value != null && value !== "") attributes.set(name, value);
  }
  for (const [name, value] of Object.entries(objectOr(record.attributes))) add(name, value, 0);
  for (const [column, value] of Object.entries(record))
    if (column.startsWith("attributes.")) add(column.slice("attributes.".length), value, 0);
  if (textOf(record.span_kind) && !attributes.has("openinference.span.kind"))
    attributes.set("openinference.span.kind", record.span_kind);
  return attributes;
}
