import { isRunFile, type RunRecord, readRunFile } from "../../contract/run-file.ts";
import { decode } from "../../formats/decode.ts";
import { catchFailure, type Failure, failure, orThrow } from "../../formats/failure.ts";
import { type Document, readDocuments } from "../../formats/read-document.ts";
import type { Documents } from "../../formats/syntax/document.ts";
import { isWorkspaceFile } from "../../formats/workspace-file.ts";
import { readRows, readTranscripts, type Transcripts } from "../../logs/transcripts.ts";

type RunImport = Transcripts | { ok: true; runs: RunRecord[]; warnings: string[] };

/** Reads run files or another agent's transcripts, in any syntax that a catalog may have. */
export function readRuns(input: string | Uint8Array): RunImport | Failure {
  if (input[0] === 0x1f && input[1] === 0x8b)
    return failure("This is gzipped. Import it in Insights, or unpack it.");
  const decoded = decode(input);
  if (!decoded.ok) return decoded;
  if (/^\s*<!doctype html/i.test(decoded.text) || /^Exported from Toolgate\.$/m.test(decoded.text))
    return failure("This is a page for reading. Export the run as JSON to import it.");
  const found = readFrom(readDocuments(decoded.text));
  // A line of code may look like a header, so a table is tried last.
  const rows = found.ok ? undefined : readRows(decoded.text);
  return rows ? readFrom(rows) : found;
}

function readFrom(read: Pick<Documents, "ok" | "documents" | "warnings"> | Failure): RunImport | Failure {
  if (!read.ok) return read;
  const found = catchFailure(() => readAll(read.documents.flatMap(unquoted)));
  return found.ok ? { ...found, warnings: [...read.warnings, ...found.warnings] } : found;
}

function readAll(documents: readonly Document[]): RunImport | Failure {
  if (documents.some(({ value }) => isWorkspaceFile(value)))
    return failure("This is a workspace file. Import it in the Catalog.");
  if (!documents.some(({ value }) => isRunFile(value))) return readTranscripts(documents);
  const files = documents.map(({ value, lineOf }) =>
    orThrow(
      isRunFile(value)
        ? readRunFile(value, lineOf)
        : failure("Import run files apart from anything else.", lineOf([])),
    ),
  );
  return {
    ok: true,
    runs: files.map(({ run }) => run),
    warnings: [...new Set(files.flatMap(({ warnings }) => warnings))],
  };
}

/** Logs and debuggers show JSON as one quoted string. */
function unquoted(document: Document): Document[] {
  const inner = typeof document.value === "string" ? readDocuments(document.value) : undefined;
  return inner?.ok
    ? inner.documents.map(({ value }) => ({ value, lineOf: () => document.lineOf([]) }))
    : [document];
}
