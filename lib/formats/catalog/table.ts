import { isJsonObject, type JsonObject, parseJson } from "../../base/json/value.ts";
import { clip } from "../../base/text.ts";
import { booleanIn, itemsIn, withoutBackticks } from "../cells.ts";
import { orThrow } from "../failure.ts";
import { columnsIn, readTable } from "../read-table.ts";
import type { ToolCollector } from "./collector.ts";

const COLUMNS = {
  name: {
    headings: ["name", "tool name", "function name", "tool", "function", "operationId"],
    required: true,
  },
  description: { headings: ["description", "tool description", "function description", "desc", "summary"] },
  parameters: { headings: ["parameters", "input schema", "schema"] },
  group: { headings: ["group", "category", "toolkit"] },
  kind: { headings: ["kind"] },
  aliases: { headings: ["aliases"] },
  requires: { headings: ["requires", "prerequisites"] },
  needsApproval: { headings: ["needs approval", "approval"] },
  references: { headings: ["references"] },
};

/** How many of a catalog's columns the text has a header for. */
export function countColumns(text: string): number {
  return columnsIn(text, COLUMNS).length;
}

/** Gives the fields that the table has a column for. */
export function readToolTable(text: string, collector: ToolCollector): string[] {
  const { rows, delimiter, warnings } = orThrow(readTable(text, COLUMNS));
  const format = delimiter === "\t" ? "tsv" : "csv";
  collector.warn(warnings);
  for (const { line, cells } of rows) {
    const getLine = () => line;
    const name = withoutBackticks(cells.name);
    const needsApproval = booleanIn(cells.needsApproval);
    if (cells.needsApproval && needsApproval === undefined) {
      collector.skip(
        name,
        getLine,
        `Write yes or no for its approval, not '${clip(cells.needsApproval, 40)}'.`,
      );
      continue;
    }
    if (/\s/.test(name) && Object.values(cells).filter(Boolean).length === 1) {
      collector.skip(
        name,
        getLine,
        "This row looks like a note: it has several words for a name, and nothing else.",
      );
      continue;
    }
    // Another spreadsheet's column of this name may hold links or notes, which are no reason to skip a tool.
    const references = parseJson(cells.references);
    if (cells.references && !isJsonObject(references))
      collector.warnAbout(
        name,
        getLine,
        'Left out its references, which must be JSON such as {"room": true}.',
      );
    const fields: JsonObject = {
      name,
      description: cells.description || undefined,
      parameters: cells.parameters,
      group: cells.group || undefined,
      kind: cells.kind.toLowerCase() || undefined,
      aliases: namesIn(cells.aliases),
      requires: namesIn(cells.requires),
      needsApproval,
      references: isJsonObject(references) ? references : undefined,
    };
    collector.add({ format, fields, getLine });
  }
  return columnsIn(text, COLUMNS);
}

/** Names with commas between them, or a JSON list, which can hold any name. */
function namesIn(cell: string): unknown {
  if (!cell) return undefined;
  return (cell.startsWith('["') && parseJson(cell)) || itemsIn(cell, /[,;\n]/);
}
