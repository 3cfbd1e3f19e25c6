import Papa from "papaparse";
import { type JsonObject, parseJson, setOwn } from "../../base/json/value.ts";
import { plural, wordsOf } from "../../base/text.ts";
import { CUT_OFF, type Framer, MOST_RECORD_SIZE, type RecordSink, TOO_LONG } from "./framer.ts";
import { NOT_UTF8, UNREADABLE } from "./text.ts";

type Header = { line: number; delimiter: string; headings: string[] };

/** A table of logs has one of these columns. */
const CONTENT =
  /^(?:(?:in|out)puts?|messages|contents|role|(?:request|response)(?:_body)?|body|run_type|trace_id|attributes(?:\..+)?)$/;
const MOST_TITLE_LINES = 30;
const SHORT_CELL = 2000;

/** The header of a table of logs, if the text begins as one. A title may stand above it. */
export function findHeader(opening: string): Header | undefined {
  for (const [above, line] of opening.split("\n", MOST_TITLE_LINES).entries()) {
    if (line.includes("{")) return undefined;
    for (const delimiter of [",", ";", "\t", "|"]) {
      const headings = cellsOf(line.slice(0, 20_000), delimiter);
      if (
        headings.length > 1 &&
        headings.some((heading) => !heading.includes(":") && CONTENT.test(keyOf(heading)))
      )
        return { line: above + 1, delimiter, headings };
    }
  }
  return undefined;
}

/** `Trace ID` and `traceId` both give `trace_id`. A span's attribute keeps its name. */
const keyOf = (heading: string): string => (heading.includes(".") ? heading : wordsOf(heading).join("_"));

function cellsOf(row: string, delimiter: string): string[] {
  return (Papa.parse<string[]>(row, { delimiter, newline: "\n" }).data[0] ?? []).map((cell) => cell.trim());
}

/** Frames the rows of a table as records, without their empty cells. It finds where a row ends, and Papa Parse splits it. */
export class CsvFramer implements Framer {
  private readonly keys: string[];
  private line = 0;
  private partial = "";
  /** The lines of a row whose quoted cell is still open. */
  private row: string[] = [];
  private size = 0;
  private isInBadLine = false;

  constructor(
    private readonly header: Header,
    private readonly sink: RecordSink,
  ) {
    this.keys = header.headings.map(keyOf);
  }

  push(text: string): void {
    const lines = text.split("\n");
    const last = lines.pop() as string;
    for (const line of lines) {
      if (++this.line > this.header.line && !this.isInBadLine) this.readLine(this.partial + line);
      [this.partial, this.isInBadLine] = ["", false];
    }
    if (!this.isInBadLine) this.partial += last;
    if (this.size + this.partial.length <= MOST_RECORD_SIZE) return;
    this.abandon(this.line + 1 - this.row.length, TOO_LONG);
    [this.partial, this.isInBadLine] = ["", true];
  }

  end(): void {
    this.push("\n");
    if (this.row.length > 0) this.abandon(this.line + 1 - this.row.length, CUT_OFF);
  }

  private readLine(line: string): void {
    const first = this.line - this.row.length;
    const end = endOf(line, this.header.delimiter, this.row.length > 0);
    this.row.push(line);
    this.size += line.length + 1;
    if (end === "open") return;
    if (end === "closed") this.readRow(this.row.join("\n"), first);
    else this.abandon(first, 'A quoted cell is not closed properly. Write a quote inside it as "".');
    [this.row, this.size] = [[], 0];
    // The row before was cut off, and this line begins the next.
    if (end === "broken" && first < this.line) this.readLine(line);
  }

  private readRow(row: string, line: number): void {
    const { delimiter, headings } = this.header;
    const cells = cellsOf(row, delimiter);
    const filled = cells.findLastIndex(Boolean) + 1;
    if (filled === 0 || headings.every((heading, at) => heading === cells[at])) return;
    if (row.includes(UNREADABLE)) this.sink.skip(line, NOT_UTF8);
    else if (filled > headings.length)
      this.sink.skip(line, `It has ${plural(filled, "cell")}, but the header has ${headings.length}.`);
    else {
      const record: JsonObject = {};
      for (const [at, cell] of cells.entries())
        if (cell !== "" && cell !== "\\N") setOwn(record, this.keys[at] as string, cellValue(cell));
      this.sink.record(record, { line, size: row.length });
    }
  }

  private abandon(line: number, reason: string): void {
    this.sink.skip(line, reason);
    [this.row, this.size] = [[], 0];
  }
}

/** Some exports write every cell as JSON, text too. An id is copied, since as a slice it would keep its whole row alive. */
function cellValue(cell: string): unknown {
  // Helicone's export tool doubles the quotes of a body twice.
  if (/^\{""\w/.test(cell)) return cell.replaceAll('""', '"');
  const quoted = cell.startsWith('"') ? parseJson(cell) : undefined;
  return quoted ?? (cell.length < SHORT_CELL ? JSON.parse(JSON.stringify(cell)) : cell);
}

/** Whether a line ends inside a quoted cell. A quote in the middle of another cell is only a character. */
function endOf(line: string, delimiter: string, startsQuoted: boolean): "closed" | "open" | "broken" {
  let isQuoted = startsQuoted;
  for (let at = line.indexOf('"'); at >= 0; at = line.indexOf('"', at + 1)) {
    const next = line[at + 1];
    if (!isQuoted) isQuoted = at === 0 || line[at - 1] === delimiter;
    else if (next === '"') at++;
    else if (next === undefined || next === delimiter || next === " ") isQuoted = false;
    else return "broken";
  }
  return isQuoted ? "open" : "closed";
}
