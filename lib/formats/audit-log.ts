import Papa from "papaparse";
import type { AuditRecord } from "../events/modes/mission.ts";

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
  jsonl: { type: "application/jsonl", head: "", lineOf: (record) => `${JSON.stringify(record)}\n` },
  csv: {
    type: "text/csv",
    // The mark makes Excel read the file as UTF-8.
    head: `\ufeff${csvLine(COLUMNS)}`,
    lineOf: (record) => csvLine(COLUMNS.map((column) => cellOf(record[column]))),
  },
};

function cellOf(value: unknown): string {
  if (value === undefined || value === null) return "";
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** No cell can run as a formula. */
function csvLine(cells: string[]): string {
  return `${Papa.unparse([cells], { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`;
}
