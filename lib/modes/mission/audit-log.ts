import { stringifyExact } from "../../base/json/exact.ts";
import { asText } from "../../base/json/value.ts";
import { csvFile, csvLines } from "../../formats/write-csv.ts";
import type { AuditRecord } from "./events.ts";

const COLUMNS = [
  "timestamp",
  "event_type",
  "mission_id",
  "status",
  "outcome",
  "objective",
  "intent",
  "allowed_tools",
  "tool_used",
  "tool_allowed",
  "tool_confidence",
  "tool_input",
  "tool_arguments",
  "execution_result",
  "error",
  "selector",
  "model",
  "simulated",
  "injected",
  "forced",
  "mocked",
] satisfies (keyof AuditRecord)[];

type LogFormat = { type: string; head: string; lineOf(record: AuditRecord): string };

/** The audit log as a file, line by line, so that a long one can be streamed. */
export const AUDIT_FORMATS: Record<"jsonl" | "csv", LogFormat> = {
  jsonl: { type: "application/jsonl", head: "", lineOf: (record) => `${stringifyExact(record)}\n` },
  csv: {
    type: "text/csv",
    head: csvFile([COLUMNS]),
    lineOf: (record) => csvLines([COLUMNS.map((column) => asText(record[column] ?? ""))]),
  },
};
