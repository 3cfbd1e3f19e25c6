import { gunzipSync } from "node:zlib";
import { BinaryReader, WireType } from "@bufbuild/protobuf/wire";
import { parseExact } from "../../base/json/exact.ts";
import { isJsonObject, type JsonObject } from "../../base/json/value.ts";
import { LIMITS } from "../../base/limits.ts";
import { ApiError } from "../errors.ts";
import { type Encoding, type Signal, TOO_LARGE } from "./http.ts";

type Scalar = "string" | "id" | "bool" | "int32" | "int64" | "fixed64" | "double";
type Field = [name: string, type: Scalar | MessageName, repeated?: "repeated"];
type MessageName = Signal | Capitalize<string>;

/** The fields of OTLP's messages that are read, by their numbers. Their names are those of the JSON encoding. */
const MESSAGES: Record<MessageName, Record<number, Field>> = {
  traces: { 1: ["resourceSpans", "ResourceSpans", "repeated"] },
  ResourceSpans: { 2: ["scopeSpans", "ScopeSpans", "repeated"] },
  ScopeSpans: { 2: ["spans", "Span", "repeated"] },
  Span: {
    1: ["traceId", "id"],
    2: ["spanId", "id"],
    4: ["parentSpanId", "id"],
    5: ["name", "string"],
    7: ["startTimeUnixNano", "fixed64"],
    8: ["endTimeUnixNano", "fixed64"],
    9: ["attributes", "KeyValue", "repeated"],
    10: ["droppedAttributesCount", "int32"],
    11: ["events", "Event", "repeated"],
    12: ["droppedEventsCount", "int32"],
    15: ["status", "Status"],
  },
  Event: { 2: ["name", "string"], 3: ["attributes", "KeyValue", "repeated"] },
  Status: { 2: ["message", "string"], 3: ["code", "int32"] },
  logs: { 1: ["resourceLogs", "ResourceLogs", "repeated"] },
  ResourceLogs: { 2: ["scopeLogs", "ScopeLogs", "repeated"] },
  ScopeLogs: { 2: ["logRecords", "LogRecord", "repeated"] },
  LogRecord: {
    1: ["timeUnixNano", "fixed64"],
    5: ["body", "AnyValue"],
    6: ["attributes", "KeyValue", "repeated"],
    7: ["droppedAttributesCount", "int32"],
    9: ["traceId", "id"],
    10: ["spanId", "id"],
    11: ["observedTimeUnixNano", "fixed64"],
    12: ["eventName", "string"],
  },
  KeyValue: { 1: ["key", "string"], 2: ["value", "AnyValue"] },
  AnyValue: {
    1: ["stringValue", "string"],
    2: ["boolValue", "bool"],
    3: ["intValue", "int64"],
    4: ["doubleValue", "double"],
    5: ["arrayValue", "ArrayValue"],
    6: ["kvlistValue", "KeyValueList"],
  },
  ArrayValue: { 1: ["values", "AnyValue", "repeated"] },
  KeyValueList: { 1: ["values", "KeyValue", "repeated"] },
};

const SCALARS: Record<Scalar, [WireType, (reader: BinaryReader) => unknown]> = {
  string: [WireType.LengthDelimited, (reader) => reader.string()],
  id: [WireType.LengthDelimited, (reader) => Buffer.from(reader.bytes()).toString("hex")],
  bool: [WireType.Varint, (reader) => reader.bool()],
  int32: [WireType.Varint, (reader) => reader.int32()],
  int64: [WireType.Varint, (reader) => String(reader.int64())],
  fixed64: [WireType.Bit64, (reader) => String(reader.fixed64())],
  double: [WireType.Bit64, (reader) => reader.double()],
};

const isScalar = (type: string): type is Scalar => type in SCALARS;

/** Each level of an attribute's data takes three messages. What lies deeper is left out. */
const DEEPEST = 8 * LIMITS.nesting;

export type ExportRequest = { signal: Signal; encoding: Encoding; isGzipped: boolean; bytes: Uint8Array };

/** An export request in its JSON form, whatever its encoding. */
export function decodeRequest({ signal, encoding, isGzipped, bytes }: ExportRequest): JsonObject {
  const plain = isGzipped && bytes.length > 0 ? inflated(bytes) : bytes;
  try {
    if (encoding === "protobuf") return readMessage(new BinaryReader(plain), plain.length, signal, 0);
    const request = parseExact(new TextDecoder().decode(plain) || "{}");
    checkMessage(request, signal, "The body", 0);
    // A request of the other signal is unknown fields here.
    const [name = ""] = MESSAGES[signal][1] ?? [];
    return { [name]: request[name] };
  } catch (error) {
    // The JSON parser's own message quotes the body, which may hold a key.
    const cause = error instanceof SyntaxError ? "It is not JSON" : (error as Error).message;
    throw new ApiError(
      "invalid-request",
      `The body is not an OTLP export of ${signal} in ${encoding}. ${cause}.`,
    );
  }
}

function inflated(bytes: Uint8Array): Uint8Array {
  try {
    return gunzipSync(bytes, { maxOutputLength: LIMITS.otlpBytes });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") throw TOO_LARGE;
    throw new ApiError("invalid-request", "Content-Encoding says gzip, but the body is not whole gzip data.");
  }
}

function readMessage(reader: BinaryReader, end: number, type: MessageName, depth: number): JsonObject {
  const message: JsonObject = {};
  while (reader.pos < end) {
    const [number, wireType] = reader.tag();
    const [name, inner, repeated] = MESSAGES[type]?.[number] ?? [];
    if (!name || !inner || depth > DEEPEST) {
      reader.skip(wireType, number);
      continue;
    }
    if (wireType !== (isScalar(inner) ? SCALARS[inner][0] : WireType.LengthDelimited))
      throw new Error(`${name} has the wrong wire type`);
    const value = isScalar(inner)
      ? SCALARS[inner][1](reader)
      : readMessage(reader, reader.uint32() + reader.pos, inner, depth + 1);
    if (!repeated) message[name] = value;
    else if (Array.isArray(message[name])) message[name].push(value);
    else message[name] = [value];
  }
  if (reader.pos > end) throw new Error(`A field is longer than the ${type} that holds it`);
  return message;
}

/** JSON that has its lists and objects in the wrong places would otherwise be taken, and lost without a word. */
function checkMessage(message: unknown, type: MessageName, name: string, depth: number): void {
  if (!isJsonObject(message)) throw new Error(`${name} is not an object`);
  for (const [field, inner, repeated] of depth > DEEPEST ? [] : Object.values(MESSAGES[type] ?? {})) {
    const value = message[field];
    if (value == null || isScalar(inner)) continue;
    if (repeated && !Array.isArray(value)) throw new Error(`${field} is not a list`);
    for (const item of repeated ? (value as unknown[]) : [value])
      checkMessage(item, inner, repeated ? `An item of ${field}` : field, depth + 1);
  }
}
