import { isJsonObject, valueAt } from "../../base/json/value.ts";
import { LIMITS } from "../../base/limits.ts";
import { formatCount, plural } from "../../base/text.ts";
import { decode } from "../decode.ts";
import { type Failure, failure } from "../failure.ts";
import { type Document, readDocuments } from "../read-document.ts";
import { columnsIn, readTable } from "../read-table.ts";
import {
  type CaseEntry,
  type CaseImport,
  caseFrom,
  type Fields,
  fieldsOf,
  ignoredFields,
  toImport,
} from "./entries.ts";
import { COLUMNS, nameIn, VALUE_COLUMNS } from "./fields.ts";
import { isRegressionFile, readRegressionFile } from "./regression-file.ts";

/** Reads cases from text or a file's bytes: a table, JSON, JSON Lines, YAML or a regression file. */
export function readCases(input: string | Uint8Array): CaseImport | Failure {
  const decoded = decode(input);
  return decoded.ok ? readText(decoded.text) : decoded;
}

/** The cases of a file that a workspace takes as its own. Tune generates the synthetic ones, so those are left out. */
export function readOwnCases(input: string | Uint8Array): CaseImport | Failure {
  const read = readCases(input);
  if (!read.ok) return read;
  const cases = read.cases.filter(({ origin }) => origin !== "synthetic");
  const count = read.cases.length - cases.length;
  const note = `Left out ${plural(count, "synthetic case")}, which Tune generates itself. To keep one as your own, clear its origin.`;
  return count === 0 ? read : { ...read, cases, warnings: [note, ...read.warnings] };
}

function readText(text: string): CaseImport | Failure {
  const startsAsJson = /^\s*[[{]/.test(text);
  if (!startsAsJson && columnsIn(text, VALUE_COLUMNS).length > 0) return fromTable(text, VALUE_COLUMNS);
  const columns = startsAsJson ? 0 : columnsIn(text, COLUMNS).length;
  if (columns > 1) return fromTable(text);
  const parsed = readDocuments(text);
  if (parsed.ok && parsed.documents.some(({ value }) => typeof value === "object")) {
    return fromDocuments(parsed.documents, parsed.warnings);
  }
  // Text that is no data is most likely a table, so it gets the advice to add a header.
  return parsed.ok || columns === 1 ? fromTable(text) : parsed;
}

function fromTable(text: string, columns: typeof COLUMNS = COLUMNS): CaseImport | Failure {
  const table = readTable(text, columns);
  if (!table.ok) {
    return table.line
      ? table
      : failure(
          "No header row was found. Start with one such as `called,expected`, or for values `invented,expected,parameter,known`.",
        );
  }
  const entries = table.rows.map(({ line, cells }) => ({
    fields: { ...cells, called: cells.called === "" ? undefined : nameIn(cells.called) },
    line: () => line,
  }));
  return casesFrom(entries, table.warnings);
}

function fromDocuments(documents: readonly Document[], warnings: string[]): CaseImport | Failure {
  const entries: CaseEntry<Fields>[] = [];
  const ignored = new Set<string>();
  for (const { value, lineOf } of documents) {
    if (isRegressionFile(value)) {
      if (documents.length > 1) return failure("Import a regression file by itself.", lineOf([]));
      const read = readRegressionFile(value, lineOf);
      return read.ok ? { ...read, cases: read.regression.cases, skipped: [], warnings } : read;
    }
    if (holdsTools(value))
      return failure("This file holds tools, not cases. Import it on the Catalog screen.");
    const path = Array.isArray(valueAt(value, ["cases"])) ? ["cases"] : [];
    const list = valueAt(value, path);
    for (const [index, entry] of (Array.isArray(list) ? list : [list]).entries()) {
      entries.push({
        fields: isJsonObject(entry) ? fieldsOf(entry, ignored) : { called: entry },
        line: () => lineOf(Array.isArray(list) ? [...path, index] : []),
      });
    }
  }
  return casesFrom(entries, [...warnings, ...ignoredFields(ignored)]);
}

/** A tool has a `name` too, and would otherwise pass for an unlabelled case. */
function holdsTools(value: unknown): boolean {
  const first: unknown = Array.isArray(value) ? value[0] : value;
  if (!isJsonObject(first) || ["cases", "called", "invented", "expected"].some((key) => key in first))
    return false;
  return ["tools", "workspace", "description", "inputSchema", "input_schema"].some((key) => key in first);
}

function casesFrom(entries: readonly CaseEntry<Fields>[], warnings: string[]): CaseImport | Failure {
  if (entries.length > LIMITS.cases) {
    return failure(
      `This holds ${plural(entries.length, "case")}. At most ${formatCount(LIMITS.cases)} are allowed.`,
    );
  }
  return toImport(entries, warnings, caseFrom);
}
