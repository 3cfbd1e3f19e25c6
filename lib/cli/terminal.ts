import { stringifyExact } from "../base/json/exact.ts";
import { EXIT } from "./errors.ts";

/** Characters that a terminal acts on instead of showing: escapes, line breaks and changes of direction. */
const CONTROLS = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 };
type Style = keyof typeof STYLES;

/** Control characters in a cell are escaped when it is printed, so its text may come from any input. */
export type Cell = string | { text: string; style: Style };
export type Line = Cell[];

/** What a command found, in both of the forms that it can be printed in. */
type Printout = {
  ok: boolean;
  /** The fields of the JSON, besides `ok` and `warnings`. */
  fields: object;
  /** About the input, such as something that was left out of it. */
  warnings: string[];
  lines(): Line[];
};

export function printReport({ ok, fields, warnings, lines }: Printout, { json }: { json?: boolean }): void {
  process.exitCode = ok ? EXIT.fine : EXIT.findings;
  if (json) {
    printJson({ ok, ...fields, warnings });
    return;
  }
  for (const warning of warnings) process.stderr.write(`warning: ${escapeControls(warning)}\n`);
  const isColoured = process.stdout.isTTY && process.stdout.hasColors();
  const show = (cell: Cell): string => {
    const text = escapeControls(textOf(cell));
    return isColoured && typeof cell !== "string" ? `\x1b[${STYLES[cell.style]}m${text}\x1b[0m` : text;
  };
  const shown = lines().map((line) => line.map(show).join("").trimEnd());
  process.stdout.write(shown.map((line) => `${line}\n`).join(""));
}

/** Prints one line. `JSON.stringify` escapes only some control characters, so the rest are escaped here. */
export function printJson(value: unknown): void {
  process.stdout.write(`${escapeControls(stringifyExact(value))}\n`);
}

export function escapeControls(text: string): string {
  return text.replace(CONTROLS, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function styled(style: Style, text: string): Cell {
  return { text, style };
}

/** One long name should not push every other row across the screen. */
const WIDEST_COLUMN = 48;

/** Indents the rows and aligns their columns: to the left, or to the right for those in `numeric`. */
export function table(rows: readonly Line[], numeric: readonly number[] = []): Line[] {
  const widthOf = (cell: Cell): number => escapeControls(textOf(cell)).length;
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) {
      const width = widthOf(cell);
      widths[column] = Math.max(widths[column] ?? 0, width > WIDEST_COLUMN ? 0 : width);
    }
  }
  return rows.map((row) =>
    row.flatMap((cell, column) => {
      const padding = " ".repeat(Math.max(0, (widths[column] ?? 0) - widthOf(cell)));
      return numeric.includes(column) ? ["  ", padding, cell] : ["  ", cell, padding];
    }),
  );
}

function textOf(cell: Cell): string {
  return typeof cell === "string" ? cell : cell.text;
}
