import { stringifyExact } from "../base/json/exact.ts";
import { isJsonObject, type JsonObject } from "../base/json/value.ts";
import { capitalize, clip, codeBlock, plural, ticksAround, wordsOf } from "../base/text.ts";
import type { Tool } from "../validator/schema.ts";

const MOST_ROWS = 20;
const MOST_COLUMNS = 6;
const MOST_LISTED = 30;

export function code(text: string): string {
  const line = clip(text, 200).replace(/\s+/g, " ") || " ";
  const ticks = ticksAround(line, 1);
  return ticks.length > 1 ? `${ticks} ${line} ${ticks}` : `\`${line}\``;
}

export function codeList(names: readonly string[]): string {
  return new Intl.ListFormat("en").format(names.map(code));
}

/** Text from a tool, on one line and with nothing in it that Markdown would act on. */
export function plain(text: string): string {
  return clip(text, 300)
    .replace(/\s+/g, " ")
    .replace(/[\\`*[\]<>|~]|(?<![\p{L}\d])_|_(?![\p{L}\d])|^#/gu, "\\$&");
}

export function summaryOf({ name, description }: Tool): string {
  return code(name) + (description ? `: ${plain(clip(description, 120))}` : "");
}

export function listTools(tools: readonly Tool[]): string {
  if (tools.length === 0) return "I have no tools here.";
  const lines = tools.slice(0, MOST_LISTED).map((tool) => `- ${summaryOf(tool)}`);
  if (tools.length > MOST_LISTED)
    lines.push(`\n… and ${plural(tools.length - MOST_LISTED, "more", "more")}.`);
  return `I have ${plural(tools.length, "tool")}:\n\n${lines.join("\n")}`;
}

function fenced(text: string, language = ""): string {
  return codeBlock(clip(text.trimEnd(), 3_000), language);
}

/** Any JSON value in the plainest form that holds it: a line, a list, a table, or else a code block. */
export function render(value: unknown): string {
  if (typeof value === "string" && !isInline(value)) return fenced(value);
  if (isInline(value)) return inline(value);
  if (isTable(value)) return table(value);
  if (isJsonObject(value) && Object.keys(value).length <= MOST_ROWS) return fields(value);
  return fenced(stringifyExact(value, 2), "json");
}

function fields(object: JsonObject): string {
  const entries = Object.entries(object);
  const lines = entries
    .filter(([, value]) => isInline(value))
    .map(([key, value]) => `- **${label(key)}:** ${inline(value)}`);
  const blocks = entries
    .filter(([, value]) => !isInline(value))
    .map(([key, value]) => `**${label(key)}**\n\n${render(value)}`);
  return [lines.join("\n"), ...blocks].filter(Boolean).join("\n\n");
}

function table(rows: JsonObject[]): string {
  const columns = columnsOf(rows);
  const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
  const body = rows
    .slice(0, MOST_ROWS)
    .map((row) => line(columns.map((key) => (Object.hasOwn(row, key) ? inline(row[key]) : ""))));
  const more = rows.length > MOST_ROWS ? [`\n… and ${rows.length - MOST_ROWS} more.`] : [];
  return [line(columns.map(label)), line(columns.map(() => "---")), ...body, ...more].join("\n");
}

function columnsOf(rows: readonly JsonObject[]): string[] {
  return [...new Set(rows.flatMap(Object.keys))];
}

function isTable(value: unknown): value is JsonObject[] {
  if (!Array.isArray(value) || !value.every(isJsonObject)) return false;
  return columnsOf(value).length <= MOST_COLUMNS && value.every((row) => Object.values(row).every(isInline));
}

function isInline(value: unknown): boolean {
  if (Array.isArray(value)) return value.every((item) => !Array.isArray(item) && isInline(item));
  if (isJsonObject(value)) return Object.keys(value).length === 0;
  return typeof value !== "string" || (value.length <= 300 && !value.trim().includes("\n"));
}

function inline(value: unknown): string {
  if (Array.isArray(value) && value.length > 0) {
    const more = value.length > MOST_ROWS ? [`and ${value.length - MOST_ROWS} more`] : [];
    return [...value.slice(0, MOST_ROWS).map(inline), ...more].join(", ");
  }
  if (typeof value === "boolean") return value ? "yes" : "no";
  return typeof value === "object" || value === "" ? "none" : plain(String(value));
}

function label(key: string): string {
  const words = wordsOf(key)
    .join(" ")
    .replace(/\b(?:api|id|url|utc)\b/g, (word) => word.toUpperCase());
  // A key that is data, such as a currency or a path, keeps its spelling.
  return /^[a-z]\w*$/.test(key) ? capitalize(words) : plain(key);
}
