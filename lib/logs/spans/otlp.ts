import { numberIn } from "../../base/json/numbers.ts";
import { asText, isJsonObject, type JsonObject, listOr, objectOr, textOf } from "../../base/json/value.ts";
import { LIMITS } from "../../base/limits.ts";
import { type Attributes, idOf, logSpan, type Span } from "./span.ts";

// OTLP in its JSON encoding. The receiver decodes protobuf into the same form.

const STATUS_ERROR = 2;

export const isOtlp = (record: JsonObject): boolean =>
  ["resourceSpans", "resourceLogs", "scopeSpans", "scopeLogs"].some((key) => Array.isArray(record[key]));

/** The spans and log records of an export request, or of one resource in it. */
export function readOtlp(request: JsonObject): Span[] {
  const resources = [request, ...objectsIn(request.resourceSpans), ...objectsIn(request.resourceLogs)];
  return resources.flatMap(({ scopeSpans, scopeLogs }) => [
    ...objectsIn(scopeSpans).flatMap(({ spans }) => objectsIn(spans).map(readSpan)),
    ...objectsIn(scopeLogs).flatMap(({ logRecords }) => objectsIn(logRecords).map(readLogRecord)),
  ]);
}

function readSpan(span: JsonObject): Span {
  const { code, message } = objectOr(span.status);
  const events = objectsIn(span.events);
  return {
    trace: idOf(span.traceId),
    id: idOf(span.spanId),
    parent: idOf(span.parentSpanId),
    name: textOf(span.name) ?? "",
    start: millisecondsOf(span.startTimeUnixNano),
    end: millisecondsOf(span.endTimeUnixNano),
    attributes: readAttributes(span.attributes),
    events: events.map(({ name, attributes }) => ({
      name: textOf(name) ?? "",
      attributes: readAttributes(attributes),
    })),
    error: code === STATUS_ERROR || code === "STATUS_CODE_ERROR" ? (textOf(message) ?? "") : undefined,
    hasDropped: countOf(span.droppedAttributesCount) > 0 || countOf(span.droppedEventsCount) > 0,
    isLog: false,
  };
}

function readLogRecord(record: JsonObject): Span {
  return logSpan({
    trace: idOf(record.traceId),
    id: idOf(record.spanId),
    at: millisecondsOf(record.timeUnixNano) || millisecondsOf(record.observedTimeUnixNano),
    name: record.eventName,
    attributes: readAttributes(record.attributes),
    body: readValue(record.body, 0),
    hasDropped: countOf(record.droppedAttributesCount) > 0,
  });
}

function readAttributes(pairs: unknown, depth = 0): Attributes {
  return new Map(objectsIn(pairs).map(({ key, value }) => [textOf(key) ?? "", readValue(value, depth)]));
}

/** An `AnyValue`. Bytes are left out, and so is what lies deeper than any arguments may. */
function readValue(value: unknown, depth: number): unknown {
  if (!isJsonObject(value) || depth > 2 * LIMITS.nesting) return null;
  const { stringValue, boolValue, intValue, doubleValue, arrayValue, kvlistValue } = value;
  if (isJsonObject(arrayValue)) return listOr(arrayValue.values).map((item) => readValue(item, depth + 1));
  if (isJsonObject(kvlistValue)) return Object.fromEntries(readAttributes(kvlistValue.values, depth + 1));
  const number = intValue ?? doubleValue;
  if (number != null) return numberIn(asText(number)) ?? null;
  return textOf(stringValue) ?? (typeof boolValue === "boolean" ? boolValue : null);
}

const objectsIn = (list: unknown): JsonObject[] => listOr(list).filter(isJsonObject);

/** Any integer may come as text or as a number. */
const digitsOf = (value: unknown): string => /^\d{1,20}$/.exec(asText(value))?.[0] ?? "0";

const countOf = (value: unknown): number => Number(digitsOf(value));

/** A number holds today's microseconds exactly, and would round its nanoseconds. */
const millisecondsOf = (nanoseconds: unknown): number => Number(digitsOf(nanoseconds).slice(0, -3)) / 1000;
