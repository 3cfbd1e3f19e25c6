import { stringifyExact } from "../../base/json/exact.ts";
import type { Case } from "../../workspace/cases.ts";
import { csvFile } from "../write-csv.ts";
import { COLUMNS, FIELDS, labelCell, nameCell } from "./fields.ts";

/** One row for each case, labelled or not. No cell can run as a formula. */
export function exportCasesCsv(cases: readonly Case[]): string {
  const used = FIELDS.filter((field, at) => at < 2 || cases.some((item) => item[field] !== undefined));
  const data = cases.map((item) => {
    const cells = {
      ...item,
      called: nameCell(item.called),
      expected: labelCell(item.expected),
      arguments: item.arguments && stringifyExact(item.arguments),
    };
    return used.map((field) => String(cells[field] ?? ""));
  });
  const fields = used.map((field) => COLUMNS[field].headings[0] ?? field);
  return csvFile([fields, ...data]);
}
