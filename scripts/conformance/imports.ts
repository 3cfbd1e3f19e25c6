import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { isSame } from "../../lib/base/json/value.ts";
import {
  EXPORT_FORMATS,
  exportCatalog,
  type ImportedCatalog,
  importCatalog,
} from "../../lib/exports/formats.ts";
import { createValidator } from "../../lib/validator/index.ts";
import { type Check, type Report, share } from "./check.ts";

type Named = { name: string };

/** Counts a file's tools without the importer's help. */
type Counter = (text: string) => number;

const METHODS = ["get", "put", "post", "delete", "options", "head", "patch", "trace"];

function countOperations(text: string): number {
  const items: object[] = Object.values(parse(text).paths);
  return items.flatMap(Object.keys).filter((key) => METHODS.includes(key)).length;
}

/** A catalog is one list. The raw data has a list on each line, and repeats some names. */
function countBfclNames(text: string): number {
  const lines = text.trim().split("\n");
  const tools: Named[] = text.startsWith("[")
    ? JSON.parse(text)
    : lines.flatMap((line) => JSON.parse(line).function);
  return new Set(tools.map(({ name }) => name)).size;
}

export const imports: Check[] = [
  importCheck("MCP catalogs", "mcp", /\.json$/, (text) => JSON.parse(text).tools.length),
  importCheck("OpenAPI documents", "openapi", /\.(?:json|yaml)$/, countOperations),
  importCheck("BFCL functions", "bfcl", /^(?:catalog\.json|raw-sample\.jsonl)$/, countBfclNames),
];

function importCheck(what: string, folder: string, wanted: RegExp, count: Counter): Check {
  return {
    title: `Importing ${what}`,
    folder,
    async run(path) {
      const files = readdirSync(path).filter((file) => wanted.test(file));
      const reports = await Promise.all(files.sort().map((file) => checkFile(path, file, count)));
      return {
        figures: reports.flatMap(({ figures }) => figures),
        disagreements: reports.flatMap(({ disagreements }) => disagreements),
        notes: reports.flatMap(({ notes = [] }) => notes),
      };
    },
  };
}

async function checkFile(folder: string, file: string, count: Counter): Promise<Report> {
  const bytes = readFileSync(join(folder, file));
  const imported = await importCatalog(bytes).catch((error: Error) => error);
  if (imported instanceof Error) return { figures: [], disagreements: [`${file}: ${imported.message}`] };
  const { tools, warnings } = imported;
  const expected = count(bytes.toString());

  const validator = createValidator({ tools });
  const uncheckable = tools.flatMap(({ name }) => {
    const verdict = validator.check({ name, arguments: {} });
    return verdict.ok || verdict.code === "invalid-arguments" ? [] : `${name}: ${verdict.feedback}`;
  });
  const whole = `${share(tools.length, expected)} imported`;
  const problems = [
    ...(tools.length === expected ? [] : [whole]),
    ...uncheckable,
    ...warnings.filter((warning) => warning.includes("$ref")),
    ...(await lostInExport(imported)),
  ];
  return {
    figures: [`${whole}, ${share(tools.length - uncheckable.length, tools.length)} can be checked: ${file}`],
    disagreements: problems.map((problem) => `${file}: ${problem}`),
    notes: warnings.map((warning) => `${file}: ${warning}`),
  };
}

/** Every schema must come back the same from every format that we write. */
async function lostInExport({ tools }: ImportedCatalog): Promise<string[]> {
  const schemasOf = (all: typeof tools) => all.map(({ parameters }) => ({ ...parameters, type: "object" }));
  const lost: string[] = [];
  for (const format of EXPORT_FORMATS) {
    const again = await importCatalog(exportCatalog(tools, format).text);
    if (!isSame(schemasOf(again.tools), schemasOf(tools))) lost.push(`changed by an export to ${format}`);
  }
  return lost;
}
