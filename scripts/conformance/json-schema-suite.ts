import { join } from "node:path";
import type { JsonObject } from "../../lib/base/json/value.ts";
import { type CompiledSchema, compileSchema } from "../../lib/validator/arguments/compile.ts";
import { type Check, readJsonFiles, share } from "./check.ts";

type Group = {
  description: string;
  schema: JsonObject | boolean;
  tests: { description: string; data: unknown; valid: boolean }[];
};

/** The suite's folders. Its older schemas leave their draft to be told from the folder. */
const DRAFTS = {
  draft7: "http://json-schema.org/draft-07/schema#",
  "draft2020-12": "https://json-schema.org/draft/2020-12/schema",
};

/** Reports a rate, and fails nothing: some cases need remote schemas, which are never fetched. */
export const jsonSchemaSuite: Check = {
  title: "JSON Schema Test Suite",
  folder: "json-schema-suite",
  run(folder) {
    const reports = Object.entries(DRAFTS).map(([draft, $schema]) => {
      const results = readJsonFiles<Group[]>(join(folder, draft)).flatMap(([file, groups]) =>
        groups.flatMap(({ description, schema, tests }) => {
          const compiled = compileSchema(typeof schema === "boolean" ? schema : { $schema, ...schema });
          return tests.map((test) => ({
            place: `${draft}/${file}: ${description}: ${test.description}`,
            miss: missOf(compiled, test.data, test.valid),
          }));
        }),
      );
      const misses = results.filter(({ miss }) => miss);
      const accepted = misses.filter(({ miss }) => miss === "wrongly accepted").length;
      return {
        figure: `${share(results.length - misses.length, results.length)} pass: ${draft}; ${accepted} wrongly accepted`,
        notes: misses.map(({ place, miss }) => `${place}: ${miss}`),
      };
    });
    return {
      figures: reports.map(({ figure }) => figure),
      disagreements: [],
      notes: reports.flatMap(({ notes }) => notes),
    };
  },
};

function missOf(compiled: CompiledSchema, data: unknown, valid: boolean): string | undefined {
  if (!compiled.ok) return `not compiled (${compiled.error})`;
  try {
    if ((compiled.errorsIn(data).length === 0) === valid) return undefined;
    return valid ? "wrongly refused" : "wrongly accepted";
  } catch (error) {
    return `not checked (${(error as Error).message})`;
  }
}
