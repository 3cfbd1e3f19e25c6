import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Tool } from "../../lib/validator/index.ts";

export function readJson<Value>(...path: string[]): Value {
  return JSON.parse(readFileSync(join(...path), "utf8"));
}

export function readLines<Value>(...path: string[]): Value[] {
  const lines = readFileSync(join(...path), "utf8")
    .trim()
    .split("\n");
  return lines.map((line) => JSON.parse(line));
}

export function bfclCatalog(data: string): Tool[] {
  const catalog = readJson<Tool[] | { tools: Tool[] }>(data, "bfcl/catalog.json");
  return Array.isArray(catalog) ? catalog : catalog.tools;
}
