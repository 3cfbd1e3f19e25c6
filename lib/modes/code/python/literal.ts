import { isJsonObject } from "../../../base/json/value.ts";

/** A JSON value in Python's notation. */
export function pythonLiteral(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(pythonLiteral).join(", ")}]`;
  if (isJsonObject(value)) {
    const entries = Object.entries(value).map(
      ([key, item]) => `${pythonLiteral(key)}: ${pythonLiteral(item)}`,
    );
    return `{${entries.join(", ")}}`;
  }
  if (typeof value === "boolean") return value ? "True" : "False";
  return value === null || value === undefined ? "None" : JSON.stringify(value);
}

export function docstring(text: string, indent = ""): string {
  const lines = text.split(/\r?\n/).map((line) => JSON.stringify(line).slice(1, -1));
  const body = lines.map((line, index) => (index > 0 && line ? indent + line : line)).join("\n");
  return `${indent}"""${body}${lines.length > 1 ? `\n${indent}` : ""}"""`;
}
