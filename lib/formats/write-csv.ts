import Papa from "papaparse";

/** Rows of cells, or rows whose keys become the heading. */
type Rows = unknown[][] | Record<string, unknown>[];

/** No cell can run as a formula. One that starts with `'=` gets an apostrophe too, since reading drops one. */
export function csvLines(rows: Rows): string {
  return `${Papa.unparse<unknown>(rows, { escapeFormulae: /^'*[=+\-@]|^[\t\r]/ })}\r\n`;
}

/** The mark at its start makes Excel read the file as UTF-8. */
export function csvFile(rows: Rows): string {
  return `\ufeff${csvLines(rows)}`;
}
