import { stringifyExact } from "./exact.ts";
import { isJsonObject } from "./value.ts";

/** A JSON value in Python's notation. `quote` writes each string and key. */
export function pythonLiteral(value: unknown, quote: (text: string) => string = JSON.stringify): string {
  const write = (inner: unknown) => pythonLiteral(inner, quote);
  if (Array.isArray(value)) return `[${value.map(write).join(", ")}]`;
  if (isJsonObject(value)) {
    const members = Object.entries(value).map(([key, member]) => `${quote(key)}: ${write(member)}`);
    return `{${members.join(", ")}}`;
  }
  if (typeof value === "string") return quote(value);
  if (typeof value === "boolean") return value ? "True" : "False";
  return value === null || value === undefined ? "None" : stringifyExact(value);
}
