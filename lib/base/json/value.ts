import { parseExact, stringifyExact } from "./exact.ts";
import { canonicalNumber, isExactNumber } from "./numbers.ts";

export type JsonObject = Record<string, unknown>;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof String);
}

/** The value if it is an object, or else an empty one. */
export const objectOr = (value: unknown): JsonObject => (isJsonObject(value) ? value : {});

/** The value if it is a list, or else an empty one. */
export const listOr = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const textOf = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

/** Sets an own property, even one named `__proto__`. */
export function setOwn(target: object, key: string, value: unknown): void {
  // Defining is several times slower than assigning, and only an inherited key needs it.
  if (key in target)
    Object.defineProperty(target, key, { value, writable: true, enumerable: true, configurable: true });
  else (target as JsonObject)[key] = value;
}

/** A value as text. `String` throws on an object that has a member named `toString`, as parsed data may. */
export function asText(value: unknown): string {
  return typeof value === "object" ? stringifyExact(value) : String(value);
}

/** The value, or `undefined` when the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return parseExact(text);
  } catch {
    return undefined;
  }
}

/** JSON text with sorted keys: equal for equal values. */
export function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(",")}]`;
  if (isExactNumber(value)) {
    const [exact, nearest] = [String(value), String(Number(String(value)))];
    return canonicalNumber(exact) === canonicalNumber(nearest) ? nearest : canonicalNumber(exact);
  }
  if (!isJsonObject(value)) return JSON.stringify(value) ?? "null";
  const members = Object.keys(value)
    .filter((key) => value[key] !== undefined)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonicalJson(value[key])}`);
  return `{${members.join(",")}}`;
}

/** Whether two values are equal as JSON, whatever the order of their keys. */
export function isSame(first: unknown, second: unknown): boolean {
  return canonicalJson(first) === canonicalJson(second);
}

/** Whether two parsed values are equal. It takes a fraction of the time of writing them out. */
export function isEqual(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (typeof one !== "object" || typeof other !== "object" || !one || !other) return false;
  if (Array.isArray(one)) {
    if (!Array.isArray(other) || one.length !== other.length) return false;
    for (let at = 0; at < one.length; at++) if (!isEqual(one[at], other[at])) return false;
    return true;
  }
  let count = 0;
  for (const key in other) {
    if (!isEqual(one[key as keyof object], other[key as keyof object])) return false;
    count++;
  }
  for (const _key in one) count--;
  return count === 0 && !Array.isArray(other);
}

export function childPointer(pointer: string, key: string | number): string {
  return `${pointer}/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`;
}

export function pointerKeys(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}

export function valueAt(root: unknown, keys: readonly string[]): unknown {
  let value = root;
  for (const key of keys) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as JsonObject)[key];
  }
  return value;
}
