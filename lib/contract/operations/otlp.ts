import * as z from "zod";
import type { Operations } from "./operation.ts";

export const OTLP_TYPES = { protobuf: "application/x-protobuf", json: "application/json" } as const;

/** `google.rpc.Status`, which OTLP demands in place of this API's own errors. */
export const otlpStatusSchema = z.object({ code: z.int(), message: z.string() });

const replyCounting = (rejected: string) =>
  z.object({ partialSuccess: z.object({ [rejected]: z.string(), errorMessage: z.string() }).optional() });

const EXPORT = {
  method: "POST",
  description:
    "OTLP/HTTP, in protobuf or JSON, gzipped or not, of up to 64 MB. It is answered in the same encoding, once it is stored. What has nothing to do with models or tools is not kept.",
  body: "otlp",
  errors: ["unsupported-type", "busy"],
} as const;

export const OTLP = {
  exportTraces: {
    ...EXPORT,
    path: "/api/workspaces/{id}/otlp/v1/traces",
    summary: "Take an OpenTelemetry exporter's spans",
    reply: replyCounting("rejectedSpans"),
  },
  exportLogs: {
    ...EXPORT,
    path: "/api/workspaces/{id}/otlp/v1/logs",
    summary: "Take the log events in which some instrumentations put their messages",
    reply: replyCounting("rejectedLogRecords"),
  },
} as const satisfies Operations;
