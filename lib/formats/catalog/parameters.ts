import { parseExact, stringifyExact } from "../../base/json/exact.ts";
import { readLoose } from "../../base/json/loose.ts";
import { findExcess } from "../../base/json/measure.ts";
import { isJsonObject, type JsonObject } from "../../base/json/value.ts";
import { LIMITS } from "../../base/limits.ts";
import { clip } from "../../base/text.ts";
import { schemaProblem } from "../../validator/arguments/compile.ts";
import { type Failure, failure } from "../failure.ts";
import { keepSpellingsOf } from "../syntax/spellings.ts";
import { cutLoops, dropDangling } from "./references.ts";
import { restoreText } from "./restore-text.ts";
import { isSimpleSchema } from "./simple-schema.ts";
import { type SchemaDialect, standardize } from "./standardize.ts";

type Parameters = { ok: true; parameters?: JsonObject; notes: string[] };

/** Keywords that hold an object, and so could be mistaken for a parameter of that name. */
const OBJECT_KEYWORDS =
  /^(?:\$defs|definitions|(?:pattern|additional|unevaluated)?properties|propertyNames|not|if|then|else|dependen\w+)$/i;

/** A tool's parameters as a JSON Schema that the validator can use, or why there is none. */
export function readParameters(given: unknown, dialect: SchemaDialect): Parameters | Failure {
  if (given === undefined || given === "") return { ok: true, notes: [] };
  const value = typeof given === "string" ? parseText(given) : given;
  if (!isJsonObject(value)) return failure("Its parameters are not a JSON Schema object.");
  if (findExcess(value, LIMITS.requestBytes)) {
    return failure(`Its parameters are nested more than ${LIMITS.nesting} levels deep.`);
  }
  let notes: string[] = [];
  // A copy, because YAML's aliases share their objects.
  let parameters: JsonObject = parseExact(stringifyExact(value));
  if (isBareProperties(parameters)) {
    parameters = { type: "object", properties: parameters };
    notes.push("its parameters have no `properties`, so each key was read as one parameter.");
  }
  notes = notes.concat(standardize(parameters, dialect));
  if (![parameters.type ?? "object"].flat().includes("object")) {
    return failure("Its parameters do not describe an object, and a call's arguments are always one.");
  }

  notes = notes.concat(cutLoops(parameters), dropDangling(parameters));
  const problem = !isSimpleSchema(parameters) && schemaProblem(parameters);
  if (problem) return failure(`Its parameters are not a usable JSON Schema: ${clip(problem, 300)}`);
  return { ok: true, parameters, notes };
}

function parseText(text: string): unknown {
  const read = readLoose(text);
  if (!read.ok || text.slice(read.end).trim() !== "") return undefined;
  keepSpellingsOf(read);
  restoreText(read.value);
  return read.value;
}

/** Whether `properties` was forgotten, as in `{ city: { type: "string" } }`, which would accept anything. */
function isBareProperties(schema: JsonObject): boolean {
  const entries = Object.entries(schema);
  return (
    entries.length > 0 && entries.every(([key, value]) => isJsonObject(value) && !OBJECT_KEYWORDS.test(key))
  );
}
