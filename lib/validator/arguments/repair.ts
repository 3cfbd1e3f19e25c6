import type { ErrorObject } from "ajv";
import { groupBy } from "../../base/collections.ts";
import { mapExactNumbers } from "../../base/json/exact.ts";
import { type LooseValue, readLoose } from "../../base/json/loose.ts";
import { ExactNumber, isJsonNumber, plainNumber, readNumber } from "../../base/json/numbers.ts";
import {
  childPointer,
  isJsonObject,
  type JsonObject,
  pointerKeys,
  setOwn,
  valueAt,
} from "../../base/json/value.ts";
import { LIMITS } from "../../base/limits.ts";
import { withoutStyle } from "../../base/text.ts";
import type { Repair } from "../schema.ts";
import type { ErrorFinder } from "./ajv.ts";
import { showJson } from "./describe.ts";
import { choicesIn } from "./issues.ts";
import type { ParsedArguments } from "./parse.ts";
import { renameKeys, unwrap } from "./repair-keys.ts";
import type { Shape } from "./shape.ts";

type Repaired = { value: JsonObject; repairs: Repair[]; errors: ErrorObject[] };

/** A `value` of `undefined` drops the parameter. */
type ValueRepair = { value: unknown; kind: Repair["kind"]; message: string };

/** A decoded string or a renamed key may hold values that need repair in turn. */
const MOST_ROUNDS = 6;

/** Changes keys and values into what the schema wants, where nothing is lost. Works on a copy. */
export function repairArguments(
  { value: original, source }: ParsedArguments,
  tool: { name: string; shape: Shape; errorsIn: ErrorFinder },
): Repaired | undefined {
  const read = source === undefined ? undefined : readLoose(source);
  if (read && !read.ok) return undefined;
  const copy = read ? asWritten(read) : structuredClone(original);
  const { value, repairs: unwrapped } = unwrap(copy as JsonObject, tool.shape, tool.name);
  const finished = () => mapExactNumbers(value, readNumber);
  let repairs = unwrapped;
  const replaced = new Map<string, unknown>();
  let errors: ErrorObject[] = [];

  for (let round = 0; round < MOST_ROUNDS; round++) {
    const renamed = renameKeys(value, tool.shape);
    repairs = repairs.concat(renamed);
    errors = tool.errorsIn(finished());
    const before = repairs.length;
    for (const [path, found] of groupBy(errors, ({ instancePath }) => instancePath)) {
      const place = replaced.has(path) ? undefined : locate(value, path);
      const change = place && changeFor(found, place);
      if (!place || !change) continue;
      if (change.value === undefined) delete (place.parent as JsonObject)[place.key];
      else setOwn(place.parent, place.key, change.value);
      replaced.set(path, place.current);
      repairs.push({ kind: change.kind, path, message: change.message });
    }
    if (repairs.length === before && renamed.length === 0) break;
  }

  // An empty value that turns out to be required goes back, so that the model hears what it really sent.
  const restored = new Set<string>();
  for (const { keyword, instancePath, params } of errors) {
    const path = keyword === "required" ? childPointer(instancePath, params.missingProperty) : "";
    if (!replaced.has(path)) continue;
    setOwn(valueAt(value, pointerKeys(instancePath)) as object, params.missingProperty, replaced.get(path));
    restored.add(path);
  }
  repairs = repairs.filter(({ kind, path }) => kind === "renamed" || !restored.has(path));
  return repairs.length > 0 ? { value: finished(), repairs, errors: tool.errorsIn(finished()) } : undefined;
}

/** The value with `1.50` and the like kept as written, in case they have to become strings. */
function asWritten({ value, spellings }: LooseValue): unknown {
  for (const [pointer, spelling] of spellings) {
    const place = locate(value, pointer);
    if (place) setOwn(place.parent, place.key, new ExactNumber(spelling));
  }
  return value;
}

type Place = { parent: object; key: string; depth: number; current: unknown };

function locate(root: unknown, pointer: string): Place | undefined {
  const keys = pointerKeys(pointer);
  const current = valueAt(root, keys);
  const key = keys.pop();
  if (key === undefined || current === undefined) return undefined;
  return { parent: valueAt(root, keys) as object, key, depth: keys.length + 1, current };
}

function changeFor(errors: ErrorObject[], { current, parent, depth }: Place): ValueRepair | undefined {
  if (current === null && isJsonObject(parent))
    return { value: undefined, kind: "dropped-null", message: "Dropped null for an optional parameter" };
  if (current === "" && isJsonObject(parent))
    return { value: undefined, kind: "dropped-empty", message: 'Dropped "" for an optional parameter' };

  const wanted: string[] = errors.flatMap(({ keyword, params }) => (keyword === "type" ? params.type : []));
  // Without the text, a number this large may have been rounded before it got here.
  if (typeof current === "number" && Math.abs(current) > Number.MAX_SAFE_INTEGER) return undefined;
  if (isJsonNumber(current) && wanted.includes("string")) return converted(String(current), String(current));
  if (typeof current !== "string") return undefined;

  const number = plainNumber(current);
  if (
    number !== undefined &&
    wanted.some((type) => type === "number" || (type === "integer" && number % 1 === 0))
  ) {
    return converted(showJson(current), number);
  }
  if (wanted.includes("boolean") && /^(?:true|false)$/i.test(current)) {
    return converted(showJson(current), current.toLowerCase() === "true");
  }
  return decoded(current, wanted, depth) ?? restyled(current, choicesIn(errors));
}

function converted(from: string, value: unknown): ValueRepair {
  return { value, kind: "converted", message: `Converted ${from} to the ${typeof value} ${showJson(value)}` };
}

function decoded(text: string, wanted: string[], depth: number): ValueRepair | undefined {
  const type = { "[": "array", "{": "object" }[text.trimStart().charAt(0)];
  if (!type || !wanted.includes(type)) return undefined;
  const read = readLoose(text, 0, LIMITS.nesting - depth);
  if (!read.ok || text.slice(read.end).trim() !== "") return undefined;
  if ([...read.spellings.values()].some((spelling) => plainNumber(spelling) === undefined)) return undefined;
  return { value: asWritten(read), kind: "decoded", message: `Decoded a string that held an ${type}` };
}

/** The one choice that a text is but for case and separators. */
function restyled(text: string, choices: unknown[]): ValueRepair | undefined {
  const plain = withoutStyle(text);
  const [value, ...others] = choices.filter(
    (each) => typeof each === "string" && withoutStyle(each) === plain,
  );
  if (value === undefined || others.length > 0 || choices.includes(text)) return undefined;
  return { value, kind: "converted", message: `Read ${showJson(text)} as the choice ${showJson(value)}` };
}
