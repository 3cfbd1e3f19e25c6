import { describeProblems } from "../../base/describe-problems.ts";
import { findExcess } from "../../base/json/measure.ts";
import { ExactNumber } from "../../base/json/numbers.ts";
import { asText, isJsonObject, type JsonObject, parseJson } from "../../base/json/value.ts";
import { LIMITS } from "../../base/limits.ts";
import { nameList } from "../../base/name-list.ts";
import { squash } from "../../base/text.ts";
import { type Case, caseSchema } from "../../workspace/cases.ts";
import { booleanIn } from "../cells.ts";
import { atLine, type Failure, failure } from "../failure.ts";
import { readDocuments } from "../read-document.ts";
import type { WantedColumn } from "../read-table.ts";
import { COLUMNS, type Field, labelIn, VALUE_COLUMNS } from "./fields.ts";
import { referenceIn } from "./reference.ts";
import type { Regression } from "./regression-file.ts";

export type CaseImport = {
  ok: true;
  cases: Case[];
  /** Why each entry that makes no case was left out, with its line. */
  skipped: string[];
  warnings: string[];
  /** All that a regression file holds, or the same of a workspace file. */
  regression?: Regression;
};

/** A row of a table or an item of a list. Its line is worked out only if a note needs it. */
export type CaseEntry<Given> = { fields: Given; line(): number };

export type Fields = Partial<Record<Field | "reference", unknown>>;

const squashed = (columns: Record<string, WantedColumn>) =>
  Object.entries(columns).map(
    ([field, { headings }]) => [field as keyof Fields, headings.map(squash)] as const,
  );
const NAME_KEYS = squashed(COLUMNS);
const VALUE_KEYS = squashed({ ...VALUE_COLUMNS, reference: { headings: ["reference"] } });

/** Renames an object's keys to a case's fields (`args` to `arguments`). Unknown keys are added to `ignored`. */
export function fieldsOf(entry: JsonObject, ignored: Set<string>): Fields {
  const unused = new Map(Object.keys(entry).map((key) => [squash(key), key]));
  const fields: Fields = {};
  const has = ({ headings }: WantedColumn): boolean =>
    headings.some((heading) => unused.has(squash(heading)));
  const isValue =
    (isJsonObject(entry.reference) && "known" in entry.reference) ||
    unused.has("invented") ||
    (has(VALUE_COLUMNS.parameter) && has(VALUE_COLUMNS.known));
  for (const [field, headings] of isValue ? VALUE_KEYS : NAME_KEYS) {
    const key = unused.get(headings.find((heading) => unused.has(heading)) ?? "");
    if (key === undefined) continue;
    fields[field] = entry[key];
    unused.delete(squash(key));
  }
  for (const key of unused.values()) if (key !== "id") ignored.add(key);
  return fields;
}

/** A case from fields that may all be text, or the reason why they make none. */
export function caseFrom(
  { called, expected = null, ...rest }: Fields,
  warn: (note: string) => void,
): Case | string {
  if (called === undefined || called === null) return "It has no `called` name.";
  const stated: Fields = Object.fromEntries(
    Object.entries(rest).filter(([, value]) => value !== "" && value !== null),
  );
  const { tool, parameter, type, known } = stated;
  const spread = parameter !== undefined || known !== undefined;
  // An id may be written as a number.
  const text = (value: unknown) =>
    typeof value === "number" || value instanceof ExactNumber ? String(value) : value;
  if (spread) {
    called = text(called);
    expected = Array.isArray(expected) ? expected.map(text) : text(expected);
    stated.reference = referenceIn(asText(called), { tool, parameter, type, known });
    if (typeof stated.reference === "string") return stated.reference;
  }
  if (stated.reference && typeof stated.proposed === "string") stated.proposed = labelIn(stated.proposed);
  const args = typeof stated.arguments === "string" ? objectIn(stated.arguments) : stated.arguments;
  // Logs often cut arguments short, and the name is worth having without them.
  const isUsable = isJsonObject(args) && !findExcess(args, LIMITS.argumentBytes);
  const { data, error } = caseSchema.safeParse({
    ...stated,
    called,
    expected: typeof expected === "string" ? labelIn(expected.trim()) : expected,
    arguments: isUsable ? args : undefined,
    kind: typeof stated.kind === "string" ? stated.kind.trim().toLowerCase() : stated.kind,
    // Other programs' files may have these two columns with other values, which are no reason to skip a case.
    origin: caseSchema.shape.origin.safeParse(asText(stated.origin).toLowerCase()).data ?? "file",
    labelledBy: asText(stated.labelledBy).toLowerCase() === "model" ? "model" : undefined,
    simulated: (booleanIn(asText(stated.simulated)) ?? stated.simulated) || undefined,
  });
  if (data && args !== undefined && !isUsable)
    warn("Left out arguments that are not a JSON object of at most 1 MB.");
  return data ?? `${describeProblems(error)}.`;
}

/** JSON or a Python literal. Anything else is left as it is. */
function objectIn(text: string): unknown {
  const parsed = parseJson(text);
  if (parsed !== undefined) return parsed ?? undefined;
  const read = text.startsWith("{") ? readDocuments(text) : undefined;
  const value = read?.ok && read.documents.length === 1 ? read.documents[0]?.value : undefined;
  return isJsonObject(value) ? value : text;
}

export function ignoredFields(names: ReadonlySet<string>): string[] {
  return names.size > 0
    ? [`Ignored the ${names.size === 1 ? "field" : "fields"} ${nameList([...names], 12)}.`]
    : [];
}

/** `toCase` gives an entry's case, or the reason to skip it. It fails only if every entry is skipped. */
export function toImport<Given>(
  entries: readonly CaseEntry<Given>[],
  warnings: string[],
  toCase: (fields: Given, warn: (note: string) => void) => Case | string,
): CaseImport | Failure {
  const cases: Case[] = [];
  const refused: { reason: string; line: number }[] = [];
  for (const { fields, line } of entries) {
    const outcome = toCase(fields, (note) => warnings.push(atLine(line(), note)));
    if (typeof outcome === "string") refused.push({ reason: outcome, line: line() });
    else cases.push(outcome);
  }
  if (cases.length > 0) {
    return {
      ok: true,
      cases,
      skipped: refused.map(({ reason, line }) => atLine(line, `Skipped. ${reason}`)),
      warnings,
    };
  }
  const [first] = refused;
  return first
    ? failure(`No case could be imported. ${first.reason}`, first.line)
    : failure("No cases were found: the list is empty.");
}
