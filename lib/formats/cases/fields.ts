import { parseJson } from "../../base/json/value.ts";
import type { Case } from "../../workspace/cases.ts";
import { itemsIn, withoutBackticks } from "../cells.ts";
import type { WantedColumn } from "../read-table.ts";

/** The names of each field, as a table's heading or a JSON key. */
export const COLUMNS = {
  called: {
    headings: [
      "called",
      "called name",
      "called tool",
      "wrong name",
      "hallucinated name",
      "hallucinated",
      "name",
      "tool name",
    ],
    required: true,
  },
  expected: {
    headings: [
      "expected",
      "expected tool",
      "expected tools",
      "expected name",
      "acceptable",
      "correct",
      "correct tool",
      "correct name",
      "intended",
      "should be",
      "label",
    ],
  },
  arguments: { headings: ["arguments", "args"] },
  intent: { headings: ["intent"] },
  kind: { headings: ["kind", "fault"] },
  origin: { headings: ["origin"] },
  catalog: { headings: ["catalog"] },
  source: { headings: ["source"] },
  simulated: { headings: ["simulated"] },
  labelledBy: { headings: ["labelled by", "labeled by"] },
  proposed: { headings: ["proposed"] },
} satisfies Record<Exclude<keyof Case, "reference" | "isMessage" | "leftOutIn">, WantedColumn>;

/**
 * The same for value cases, whose `reference` is spread over four columns. The first is not headed `called`,
 * so that a release without value cases refuses the table and does not take the values for names.
 */
export const VALUE_COLUMNS = {
  ...COLUMNS,
  called: { headings: ["invented", "invented value", "value", "called"], required: true },
  expected: { headings: ["expected", "expected value", "acceptable", "correct", "should be", "label"] },
  tool: { headings: ["tool", "tool name"] },
  parameter: { headings: ["parameter", "param"], required: true },
  type: { headings: ["type"] },
  known: { headings: ["known", "known values", "conversation"], required: true },
} satisfies Record<string, WantedColumn>;

export type Field = keyof typeof VALUE_COLUMNS;

const NO_TOOL = /^(?:\(?(?:none|no[ _-]?(?:tool|value|match)|n\/a)\)?|[-–—])$/i;

/** Cells are trimmed when read, so a wrong name such as `" ls"` is written as a JSON string to keep its space. */
export function nameCell(name: string): string {
  return /^$|^[\s"'`]|\s$|\p{Cc}|\ufeff/u.test(name)
    ? JSON.stringify(name).replaceAll("\ufeff", "\\ufeff")
    : name;
}

export function nameIn(cell: string): string {
  const decoded = cell.startsWith('"') ? parseJson(cell) : undefined;
  return typeof decoded === "string" && nameCell(decoded) !== decoded ? decoded : withoutBackticks(cell);
}

export function labelCell(expected: Case["expected"]): string {
  if (!expected) return "";
  const isPlain = (name: string) =>
    nameCell(name) === name && !/[,;|[]/.test(name) && !NO_TOOL.test(name) && name !== "null";
  return expected.every(isPlain) ? expected.join(", ") || "none" : JSON.stringify(expected);
}

/** An empty cell is an unlabelled case (`null`). `none` means that no tool is right (`[]`). */
export function labelIn(cell: string): unknown {
  if (cell === "" || cell === "null") return null;
  if (NO_TOOL.test(cell)) return [];
  // A list as JSON has it, or as Python prints it.
  if (cell.startsWith("[")) return parseJson(cell) ?? parseJson(cell.replaceAll("'", '"')) ?? cell;
  return itemsIn(cell, /[,;|\n]/).map(withoutBackticks);
}
