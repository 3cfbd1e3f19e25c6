import type { ErrorObject } from "ajv";
import { readLoose } from "../../base/json/loose.ts";
import { exactNumber } from "../../base/json/numbers.ts";
import {
  childPointer,
  isJsonObject,
  type JsonObject,
  pointerKeys,
  setOwn,
  valueAt,
} from "../../base/json/value.ts";
import { LIMITS } from "../../base/limits.ts";
import type { Repair } from "../schema.ts";
import type { ErrorFinder } from "./ajv.ts";
import { showJson } from "./describe.ts";

type Repaired = { value: JsonObject; repairs: Repair[]; errors: ErrorObject[] };

type ValueRepair = { value: unknown; kind: Repair["kind"]; message: string };

/** A decoded string may hold values that need repair in turn. */
const MOST_ROUNDS = 4;

/** Changes values of the wrong type into what the schema wants, where nothing is lost. Works on a copy. */
export function repairValues(
  original: JsonObject,
  errorsIn: ErrorFinder,
  originalSpellings: ReadonlyMap<string, string>,
): Repaired {
  const value = structuredClone(original);
  const spellings = new Map(originalSpellings);
  const repairs = new Map<string, Repair>();
  const tried = new Set<string>();
  let errors = errorsIn(value);

  for (let round = 0; round < MOST_ROUNDS && errors.length > 0; round++) {
    const before = tried.size;
    for (const error of errors) {
      const path = error.instancePath;
      const place = tried.has(path) ? undefined : locate(value, path);
      const change = place && changeFor(error, place, spellings);
      if (!place || !change) continue;
      if (change.kind === "dropped-null") delete (place.parent as JsonObject)[place.key];
      else setOwn(place.parent, place.key, change.value);
      tried.add(path);
      repairs.set(path, { kind: change.kind, path, message: change.message });
    }
    if (tried.size === before) break;
    errors = errorsIn(value);
  }

  // A null that turns out to be required goes back, so that the model hears what it really sent.
  for (const { keyword, instancePath, params } of errors) {
    const path = keyword === "required" ? childPointer(instancePath, params.missingProperty) : "";
    if (!repairs.delete(path)) continue;
    setOwn(valueAt(value, pointerKeys(instancePath)) as object, params.missingProperty, null);
  }
  return { value, repairs: [...repairs.values()], errors: errorsIn(value) };
}

type Place = { parent: object; key: string; depth: number; current: unknown };

function locate(root: JsonObject, pointer: string): Place | undefined {
  const keys = pointerKeys(pointer);
  const current = valueAt(root, keys);
  const key = keys.pop();
  if (key === undefined || current === undefined) return undefined;
  return { parent: valueAt(root, keys) as object, key, depth: keys.length + 1, current };
}

function changeFor(
  error: ErrorObject,
  place: Place,
  spellings: Map<string, string>,
): ValueRepair | undefined {
  const { current, parent } = place;
  if (current === null && isJsonObject(parent)) {
    return { value: undefined, kind: "dropped-null", message: "Dropped null for an optional parameter" };
  }
  if (error.keyword !== "type") return undefined;
  const wanted: string[] = [error.params.type].flat();
  if (typeof current === "number" && wanted.includes("string")) {
    // Without the text, a number this large may have been rounded before it got here.
    const isExact = Math.abs(current) <= Number.MAX_SAFE_INTEGER;
    const digits = spellings.get(error.instancePath) ?? (isExact ? String(current) : undefined);
    return digits === undefined ? undefined : converted(digits, digits);
  }
  if (typeof current !== "string") return undefined;

  const number = exactNumber(current);
  if (
    number !== undefined &&
    wanted.some((type) => type === "number" || (type === "integer" && number % 1 === 0))
  ) {
    return converted(showJson(current), number);
  }
  if (wanted.includes("boolean") && /^(?:true|false)$/i.test(current)) {
    return converted(showJson(current), current.toLowerCase() === "true");
  }
  return decoded(current, wanted, error.instancePath, place.depth, spellings);
}

function converted(from: string, value: unknown): ValueRepair {
  return { value, kind: "converted", message: `Converted ${from} to the ${typeof value} ${showJson(value)}` };
}

function decoded(
  text: string,
  wanted: string[],
  path: string,
  depth: number,
  spellings: Map<string, string>,
): ValueRepair | undefined {
  const type = { "[": "array", "{": "object" }[text.trimStart().charAt(0)];
  if (!type || !wanted.includes(type)) return undefined;
  const read = readLoose(text, 0, LIMITS.nesting - depth);
  if (!read.ok || text.slice(read.end).trim() !== "") return undefined;
  if ([...read.spellings.values()].some((spelling) => exactNumber(spelling) === undefined)) return undefined;
  for (const [inner, spelling] of read.spellings) spellings.set(path + inner, spelling);
  return { value: read.value, kind: "decoded", message: `Decoded a string that held an ${type}` };
}
