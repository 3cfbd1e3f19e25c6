import { describeProblems } from "../../base/describe-problems.ts";
import { findExcess } from "../../base/json/measure.ts";
import { asText, isJsonObject, type JsonObject, parseJson } from "../../base/json/value.ts";
import { LIMITS } from "../../base/limits.ts";
import { squash } from "../../base/text.ts";
import { type Case, caseSchema } from "../../workspace/cases.ts";
import { booleanIn } from "../cells.ts";
import { readDocuments } from "../read-document.ts";
import { COLUMNS, FIELDS, labelIn } from "./fields.ts";

export type Fields = Partial<Record<keyof Case, unknown>>;

const SQUASHED = FIELDS.map((field) => [field, COLUMNS[field].headings.map(squash)] as const);

/** Renames an object's keys to a case's fields (`args` to `arguments`). Unknown keys are added to `ignored`. */
export function fieldsOf(entry: JsonObject, ignored: Set<string>): Fields {
  const unused = new Map(Object.keys(entry).map((key) => [squash(key), key]));
  const fields: Fields = {};
  for (const [field, headings] of SQUASHED) {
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
