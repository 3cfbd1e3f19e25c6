import { isRunFile, type RunRecord, readRunFile } from "../../contract/run-file.ts";
import { decode } from "../../formats/decode.ts";
import { type Failure, FormatError, failure, orThrow } from "../../formats/failure.ts";
import { type Document, readDocuments } from "../../formats/read-document.ts";
import { isWorkspaceFile } from "../../formats/workspace-file.ts";
import { readTranscripts, type Transcripts } from "../../logs/transcripts.ts";

type RunImport = Transcripts | { ok: true; runs: RunRecord[]; warnings: string[] };

/** Reads run files or another agent's transcripts, in any syntax that a catalog may have. */
export function readRuns(input: string | Uint8Array): RunImport | Failure {
  try {
    const decoded = orThrow(decode(input));
    if (/^\s*<!doctype html/i.test(decoded.text) || /^Exported from Toolgate\.$/m.test(decoded.text))
      return failure("This is a page for reading. Export the run as JSON to import it.");
    const read = orThrow(readDocuments(decoded.text));
    const found = orThrow(readAll(read.documents.flatMap(unquoted)));
    return { ...found, warnings: [...read.warnings, ...found.warnings] };
  } catch (error) {
    if (error instanceof FormatError) return error.toFailure();
    throw error;
  }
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
