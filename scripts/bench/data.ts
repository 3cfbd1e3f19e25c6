import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { Call, Tool } from "../../lib/validator/index.ts";

export function readJson<Value>(...path: string[]): Value {
  return JSON.parse(readFileSync(join(...path), "utf8"));
}

export function readLines<Value>(...path: string[]): Value[] {
  const lines = readFileSync(join(...path), "utf8")
    .trim()
    .split("\n");
  return lines.map((line) => JSON.parse(line));
}

export type Logged = {
  model?: string;
  tools: { function: Tool }[];
  messages: {
    role: string;
    content?: string;
    tool_call_id?: string;
    tool_calls?: { id: string; function: Call }[];
  }[];
};

/** The conversations of one of the public logs. */
export function readLog(data: string, name: string): Logged[] {
  const lines = gunzipSync(readFileSync(join(data, `logs/${name}.jsonl.gz`))).toString();
  return lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export function bfclCatalog(data: string): Tool[] {
  const catalog = readJson<Tool[] | { tools: Tool[] }>(data, "bfcl/catalog.json");
  return Array.isArray(catalog) ? catalog : catalog.tools;
}
