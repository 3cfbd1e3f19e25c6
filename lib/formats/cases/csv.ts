import { stringifyExact } from "../../base/json/exact.ts";
import type { Case } from "../../workspace/cases.ts";
import type { WantedColumn } from "../read-table.ts";
import { csvFile } from "../write-csv.ts";
import { COLUMNS, type Field, labelCell, nameCell, VALUE_COLUMNS } from "./fields.ts";

/** One row for each case, labelled or not. No cell can run as a formula. */
export function exportCasesCsv(cases: readonly Case[]): string {
  const columns: Partial<Record<Field, WantedColumn>> = cases.some(({ reference }) => reference)
    ? VALUE_COLUMNS
    : COLUMNS;
  const rows = cases.map(
    ({ reference, ...item }): Partial<Record<Field, unknown>> => ({
      ...item,
      called: nameCell(item.called),
      expected: labelCell(item.expected),
      arguments: item.arguments && stringifyExact(item.arguments),
      proposed: Array.isArray(item.proposed) ? labelCell(item.proposed) : item.proposed,
      tool: reference?.tool,
      parameter: reference?.parameter,
      type: reference?.kind,
      known: reference && JSON.stringify(reference.known),
    }),
  );
  const used = (Object.keys(columns) as Field[]).filter(
    (field, at) => at < 2 || rows.some((row) => row[field] !== undefined),
  );
  const fields = used.map((field) => columns[field]?.headings[0] ?? field);
  const data = rows.map((row) => used.map((field) => String(row[field] ?? "")));
  return csvFile([fields, ...data]);
}
