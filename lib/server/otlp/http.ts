import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import { ERRORS } from "../../contract/errors.ts";
import { OTLP_TYPES } from "../../contract/operations/otlp.ts";
import { ApiError } from "../errors.ts";

// The answers that OTLP/HTTP demands, each in the encoding of its request.

export type Signal = "traces" | "logs";
export type Encoding = keyof typeof OTLP_TYPES;

export const TOO_LARGE = new ApiError(
  "too-large",
  "An export may be at most 64 MB once it is decompressed. Lower the exporter's batch size, OTEL_BSP_MAX_EXPORT_BATCH_SIZE.",
);

/** The `google.rpc.Code` for an HTTP status. Any other is INVALID_ARGUMENT. */
const RPC_CODES: Record<number, number> = { 401: 16, 403: 7, 404: 5, 405: 12, 413: 8, 500: 13, 503: 14 };
const INVALID_ARGUMENT = 3;

export function encodingOf(headers: Headers): Encoding | undefined {
  const type = headers.get("content-type")?.split(";")[0]?.trim().toLowerCase();
  return (["protobuf", "json"] as const).find((encoding) => OTLP_TYPES[encoding] === type);
}

/** `message` without any `rejected` is a warning. */
export function exportResponse(
  signal: Signal,
  encoding: Encoding,
  rejected: number,
  message: string,
): Response {
  const writer = new BinaryWriter();
  if (!message) return respond(encoding, {}, writer);
  writer.tag(1, WireType.LengthDelimited).fork();
  writer.tag(1, WireType.Varint).int64(rejected).tag(2, WireType.LengthDelimited).string(message).join();
  const count = signal === "traces" ? "rejectedSpans" : "rejectedLogRecords";
  return respond(encoding, { partialSuccess: { [count]: String(rejected), errorMessage: message } }, writer);
}

/** A refusal as a `Status`. A request in neither encoding is no exporter's, and gets the error of any other route. */
export function statusResponse(error: ApiError, headers: Headers): Response {
  const encoding = encodingOf(headers);
  const { message } = error;
  const [status] = ERRORS[error.code];
  const code = RPC_CODES[status] ?? INVALID_ARGUMENT;
  const ordinary = error.toResponse({ code, message });
  if (!encoding) return ordinary;
  const writer = new BinaryWriter()
    .tag(1, WireType.Varint)
    .int32(code)
    .tag(2, WireType.LengthDelimited)
    .string(message);
  return respond(encoding, { code, message }, writer, ordinary);
}

function respond(encoding: Encoding, json: object, protobuf: BinaryWriter, like?: Response): Response {
  const body = encoding === "json" ? JSON.stringify(json) : protobuf.finish();
  const response = new Response(body, { status: like?.status, headers: like?.headers });
  response.headers.set("content-type", OTLP_TYPES[encoding]);
  return response;
}
