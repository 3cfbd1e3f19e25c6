import Papa from "papaparse";
import { clip, plural, squash } from "../base/text.ts";
import { atLine, type Failure, failure } from "./failure.ts";
import { fencesIn } from "./syntax/fences.ts";
import { lineFinder } from "./syntax/lines.ts";

/** A wanted column: the headings that it may have, in any case and with any separators, the usual one first. */
export type WantedColumn = { headings: readonly string[]; required?: boolean };

/** A row's trimmed cells. A column that the table lacks gives empty ones. */
export type TableRow<Key extends string> = { line: number; cells: Record<Key, string> };

type Table<Key extends string> = { ok: true; delimiter: string; rows: TableRow<Key>[]; warnings: string[] };

type Columns<Key extends string> = Readonly<Record<Key, WantedColumn>>;

type Header<Key extends string> = {
  delimiter: string;
  /** The offset of its line in `text`. */
  start: number;
  text: string;
  headings: string[];
  positions: Map<Key, number>;
};

const DELIMITERS = [",", "\t", ";", "|"];
/** A line of YAML, JSON or code, where `[id, name, description]` is a list. */
const NOT_A_HEADER = /^(?: +[^ |]|- |# |\/\/|@[\w.]+(?:\(|$)|[^,;\t|]*(?:: |:$|[=[{]))/;
const MOST_TITLE_LINES = 30;

/** The wanted columns that the text has a header for: none, when it is no such table. */
export function columnsIn<Key extends string>(text: string, columns: Columns<Key>): Key[] {
  return [...(findHeader(text, columns)?.positions.keys() ?? [])];
}

/** What a text would have as its header, with the number of wanted columns and the lines that stand above. */
export function headerIn(text: string, columns: Columns<string>) {
  const header = findHeader(text, columns);
  return header && { ...header, wanted: header.positions.size, above: linesAboveOf(header) };
}

/** Excel's `sep=;` is no text of the user's. */
function linesAboveOf({ text, start }: Pick<Header<string>, "text" | "start">): string[] {
  return text
    .slice(0, start)
    .split("\n")
    .filter((line) => !/^"?sep=."?$|^[\s,;]*$/.test(line));
}

/** Reads decoded CSV, TSV or a Markdown table. The delimiter is the one that gives a header with the wanted columns. */
export function readTable<Key extends string>(
  input: string,
  columns: Columns<Key>,
  linesAbove = 0,
): Table<Key> | Failure {
  const keys = Object.keys(columns) as Key[];
  const header = findHeader(input, columns);
  if (!header) {
    const wanted = keys.map((key) => columns[key].headings[0]).join(", ");
    return failure(`No header row was found. Add one that names the columns: ${wanted}.`);
  }
  const { delimiter, headings, positions } = header;
  const split = splitRows(header, linesAbove);
  if (!split.ok) return split;
  const [first, ...body] = split.rows;

  const rows: TableRow<Key>[] = [];
  const used = new Set(positions.values());
  const unused = new Set<number>();
  const width = headings.findLastIndex(Boolean) + 1;
  const warnings: string[] = [];
  for (const { line, values } of body) {
    if (delimiter === "|" && values.length === 1 && values[0]) {
      warnings.push(atLine(line, "Ignored the text from here on, which is below the table."));
      break;
    }
    const isMarkdownRule = delimiter === "|" && values.every((value) => /^:?-*:?$/.test(value));
    const repeatsHeader = [...used].every((at) => values[at] === headings[at]);
    if (isMarkdownRule || repeatsHeader) continue;
    const filled = values.findLastIndex(Boolean) + 1;
    if (filled > width) {
      const advice = `Put double quotes around a cell that holds ${delimiter === "\t" ? "a tab" : `'${delimiter}'`}.`;
      return failure(`This row has ${plural(filled, "cell")}, but the header has ${width}. ${advice}`, line);
    }
    for (const [at, value] of values.entries()) if (value && !used.has(at)) unused.add(at);
    const cells = keys.map((key) => [key, values[positions.get(key) ?? -1] ?? ""]);
    rows.push({ line, cells: Object.fromEntries(cells) });
  }

  const names = [...unused].map((at) => (headings[at] ? `'${clip(headings[at], 40)}'` : `number ${at + 1}`));
  const ignored = `Ignored the ${names.length === 1 ? "column" : "columns"} ${names.join(", ")}.`;
  if (names.length > 0) warnings.unshift(atLine(first?.line, ignored));
  const above = linesAboveOf(header).length;
  if (above > 1) warnings.unshift(atLine(first?.line, `Ignored ${plural(above, "line")} above this header.`));
  return { ok: true, delimiter, rows, warnings };
}

function findHeader<Key extends string>(input: string, columns: Columns<Key>): Header<Key> | undefined {
  const text = withoutCodeFence(input);
  const wanted = Object.entries(columns) as [Key, WantedColumn][];
  let best: Header<Key> | undefined;
  let seen = 0;
  for (const { 0: line, index: start } of text.matchAll(/^.+$/gm)) {
    if (++seen > MOST_TITLE_LINES) break;
    if (NOT_A_HEADER.test(seen === 1 ? line.trimStart() : line)) continue;
    for (const delimiter of DELIMITERS) {
      const headings = (Papa.parse<string[]>(line.slice(0, 5000), { delimiter }).data[0] ?? []).map(cellText);
      const squashed = headings.map(squash);
      const positions = new Map<Key, number>();
      for (const [key, column] of wanted) {
        const at = column.headings.map((name) => squashed.indexOf(squash(name))).find((index) => index >= 0);
        if (at !== undefined) positions.set(key, at);
      }
      if (wanted.some(([key, { required }]) => required && !positions.has(key))) continue;
      // In a bare list, one item may happen to be `function` or `name`. That makes no title of the items above it.
      if (headings.length === 1 && /\n[\w.-]+\n$/.test(`\n${text.slice(0, start)}`)) continue;
      // A title such as "Tools" can pass for a header of one column.
      if (positions.size > (best?.positions.size ?? 0))
        best = { delimiter, start, text, headings, positions };
    }
  }
  return best;
}

/** A table in a code block is read from there. A code block in one of its cells is only text. */
function withoutCodeFence(text: string): string {
  const [fence, ...others] = fencesIn(text);
  const wraps = fence && (/^[ct]sv$/.test(fence.language) || /^(?:```|~~~)/.test(text.trimStart()));
  return wraps && others.length === 0 ? fence.text : text;
}

type Split = { ok: true; rows: { line: number; values: string[] }[] };

function splitRows(header: Header<string>, linesAbove: number, quoteChar = '"'): Split | Failure {
  const { text, start, delimiter } = header;
  // People type a space after the delimiter, which would make the quote that follows it plain text.
  const spacedCell = new RegExp(`("[^"]*")|(?<=^|[${delimiter}]) +(?=")`, "gm");
  const rest = text.slice(start);
  const body = quoteChar === '"' && rest.includes(' "') ? rest.replace(spacedCell, "$1") : rest;
  const firstLine = linesAbove + lineFinder(text)(start);
  const lineAt = lineFinder(body);
  const rows: Split["rows"] = [];
  let broken: Failure | undefined;
  let offset = 0;
  Papa.parse<string[]>(body, {
    delimiter,
    quoteChar,
    newline: "\n",
    step({ data, errors, meta }, parser) {
      const rowStart = offset;
      offset = meta.cursor;
      if (errors.length === 0 && data.every((cell) => cell.trim() === "")) return;
      const line = firstLine + lineAt(rowStart) - 1;
      rows.push({ line, values: data.map(cellText) });
      if (errors.length === 0) return;
      broken = failure('A quoted cell is not closed properly. Write a quote inside it as "".', line);
      parser.abort();
    },
  });
  // Tab-separated text often quotes nothing, so that a quote is a character like any other.
  const mayBeUnquoted = (delimiter === "\t" || delimiter === "|") && quoteChar === '"';
  if (broken && mayBeUnquoted) return splitRows(header, linesAbove, "\0");
  return broken ?? { ok: true, rows };
}

/** An export writes `=1+1` as `'=1+1`, so that no spreadsheet runs it. The apostrophe is dropped again. */
function cellText(cell: string): string {
  return cell
    .trim()
    .replace(/^'(?='*[=+\-@]|[\t\n])/, "")
    .trim();
}
