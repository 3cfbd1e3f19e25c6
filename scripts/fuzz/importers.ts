import assert from "node:assert/strict";
import fc from "fast-check";
import { canonicalJson } from "../../lib/base/json/value.ts";
import { readPrompts } from "../../lib/compare/read-prompts.ts";
import { exportRun } from "../../lib/contract/run-file.ts";
import { EXPORT_FORMATS, exportCatalog, exportWorkspace } from "../../lib/exports/formats.ts";
import { exportCasesCsv } from "../../lib/formats/cases/csv.ts";
import { readMessages } from "../../lib/formats/cases/messages.ts";
import { readCases } from "../../lib/formats/cases/read.ts";
import { type Failure, FormatError } from "../../lib/formats/failure.ts";
import { readIntentMapping } from "../../lib/formats/intent-mapping.ts";
import { readImport } from "../../lib/formats/read-import.ts";
import { importSchema } from "../../lib/formats/schema.ts";
import { readAll } from "../../lib/logs/testing/logs.ts";
import { reportFor } from "../../lib/modes/reports.ts";
import { runAsHtml } from "../../lib/reports/html/page.ts";
import { runAsMarkdown } from "../../lib/reports/markdown.ts";
import { outlineOf } from "../../lib/reports/outline.ts";
import { readRuns } from "../../lib/server/runs/read-upload.ts";
import { schemaProblem } from "../../lib/validator/arguments/compile.ts";
import { caseSchema } from "../../lib/workspace/cases.ts";
import { savedMessageOf } from "../../lib/workspace/message-cases.ts";
import { intentTestSchema, workspaceSchema } from "../../lib/workspace/schema.ts";
import {
  asYaml,
  CASES,
  CATALOGS,
  filesOf,
  INTENTS,
  inAnySyntax,
  MESSAGES,
  RUNS,
  SYNTAXES,
  TABLES,
} from "./files.ts";
import { identifier, jsonObject, mutated, reshaped, type Targets, text } from "./inputs.ts";

function damaged(values: unknown[], tables?: string[]): fc.Arbitrary<string> {
  return fc.oneof(mutated(filesOf(values, tables)), inAnySyntax(reshaped(fc.constantFrom(...values))));
}

/** A refusal says why, and names only a line that the file has. */
function isRead<Read extends { ok: true }>(outcome: Read | Failure, file: string): outcome is Read {
  if (outcome.ok) return true;
  const { error, line = 1 } = outcome;
  assert.ok(error.length > 10 && line >= 1 && line <= file.split(/[\r\n]/).length, `Bad refusal: ${error}`);
  return false;
}

function assertSame(actual: unknown, expected: unknown): void {
  assert.equal(canonicalJson(actual), canonicalJson(expected));
}

const tool = fc.record({
  name: identifier,
  description: text.map((each) => `Does ${each}.`),
  parameters: fc.record({
    type: fc.constant("object"),
    properties: fc.dictionary(
      identifier,
      fc.record({ type: fc.constantFrom("string", "integer"), description: text }),
      { maxKeys: 2 },
    ),
  }),
});
const catalog = fc.uniqueArray(tool, { minLength: 1, maxLength: 3, selector: ({ name }) => name });

const ENCODINGS: ((text: string) => Uint8Array)[] = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`),
  (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
];

const labelled = fc.record({
  called: text,
  expected: fc.option(fc.uniqueArray(text, { maxLength: 2 })),
  arguments: jsonObject,
  origin: fc.constant("file" as const),
});

export const IMPORTERS: Targets = {
  "a catalog's format is detected, in any syntax and encoding": fc.property(
    catalog,
    fc.constantFrom(...EXPORT_FORMATS),
    fc.constantFrom(...SYNTAXES),
    fc.constantFrom(...ENCODINGS),
    (tools, format, write, encode) => {
      // A cell has no escapes, so it cannot keep a NUL or one kind of line end from another.
      fc.pre(format !== "csv" || tools.every(({ description }) => !/[\0\r]|\n\ufeff/.test(description)));
      const { text } = exportCatalog(tools, format);
      const file = format === "csv" ? text : write(JSON.parse(text));
      // Before a YAML value, a no-break space is read as the space that a web page turned into one.
      fc.pre(write !== asYaml || !/: \u00a0/.test(file));
      const read = readImport(encode(file));
      assertSame(read.ok ? [read.format, read.tools] : read, [format, tools]);
    },
  ),

  "a damaged catalog is refused, or can be saved": fc.property(damaged(CATALOGS, TABLES.catalog), (file) => {
    const read = readImport(file);
    if (!isRead(read, file)) return;
    importSchema.parse(read);
    if (!read.workspace)
      for (const { parameters = {} } of read.tools) assert.equal(schemaProblem(parameters), undefined);
    const again = readImport(
      exportWorkspace(read.workspace ?? workspaceSchema.parse({ name: "A", tools: read.tools })),
    );
    assertSame(again.ok ? again.tools : again, read.tools);
  }),

  "cases come back from CSV": fc.property(fc.array(labelled, { minLength: 1, maxLength: 3 }), (cases) => {
    const read = readCases(exportCasesCsv(cases));
    assertSame(read.ok ? read.cases : read, cases);
  }),

  "damaged cases are refused, or valid": fc.property(damaged(CASES, TABLES.cases), (file) => {
    const read = readCases(file);
    if (isRead(read, file)) for (const each of read.cases) caseSchema.parse(each);
  }),

  "damaged messages are refused, or valid": fc.property(damaged(MESSAGES, TABLES.messages), (file) => {
    const read = readMessages(file, ["a"]);
    if (isRead(read, file)) for (const each of read.cases) intentTestSchema.parse(savedMessageOf(each));
  }),

  "a damaged run or transcript is refused, or can be shown": fc.property(damaged(RUNS), (file) => {
    const read = readRuns(file);
    if (!isRead(read, file) || !("runs" in read)) return;
    for (const run of read.runs) {
      const outline = outlineOf(run, reportFor(run.events));
      assert.ok(runAsHtml(outline) && runAsMarkdown(outline));
      const again = readRuns(exportRun(run));
      assertSame("runs" in again ? again.runs : again, [run]);
    }
  }),

  "a damaged log is refused, or read alike in any chunks": fc.asyncProperty(
    damaged(RUNS),
    fc.integer({ min: 16, max: 500 }),
    async (file, chunkSize) => {
      const read = (size?: number) =>
        readAll(file, size).catch((error) =>
          error instanceof FormatError ? error.message : Promise.reject(error),
        );
      assertSame(await read(chunkSize), await read());
    },
  ),

  "a damaged intent mapping is refused, or has intents": fc.property(
    damaged(INTENTS, TABLES.intents),
    (file) => {
      const read = readIntentMapping(file);
      if (isRead(read, file)) assert.ok(read.intents.every(({ name }) => name !== ""));
    },
  ),

  "damaged prompts are refused, or name known tools": fc.property(
    mutated(fc.constantFrom(...TABLES.prompts)),
    (file) => {
      const read = readPrompts(file, ["a", "b"]);
      if (isRead(read, file))
        assert.match(read.prompts.flatMap(({ expected }) => expected).join(""), /^[ab]*$/);
    },
  ),
};
