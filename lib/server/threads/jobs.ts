import { parseExact, stringifyExact } from "../../base/json/exact.ts";
import { readImport } from "../../formats/read-import.ts";
import { schemaProblem } from "../../validator/arguments/compile.ts";
import type { WorkspaceTool } from "../../workspace/schema.ts";
import { ApiError } from "../errors.ts";
import { bodyAsRuns, missesInBodies } from "../insights/as-runs.ts";
import { judgeBodies, proposeFor, readLogFile } from "../insights/jobs.ts";
import { judgeLesson, readLesson, tryLesson, vetLesson } from "../lessons/jobs.ts";
import { showSampleLog } from "../lessons/sample-log.ts";
import { placeSteps, readExport } from "../otlp/job.ts";
import { prepareImport, summarizeImport } from "../runs/prepare-import.ts";

/**
 * The work that is too heavy for the thread that answers requests. A job uses no service, and may throw an
 * `ApiError`. What goes in and out is copied, and a large value is quicker to copy as JSON text.
 */
export const JOBS = {
  previewCatalog: (file: Uint8Array): string => stringifyExact(readImport(file)),
  previewRuns: async (...input: Parameters<typeof prepareImport>) =>
    summarizeImport(await prepareImport(...input)),
  prepareRuns: prepareImport,
  readLogFile,
  readExport,
  placeSteps,
  judgeBodies,
  proposeFor,
  bodyAsRuns,
  missesInBodies,
  readLesson,
  tryLesson,
  vetLesson,
  judgeLesson,
  showSampleLog,
  checkSchemas: (toolsJson: string): void => requireUsableSchemas(parseExact(toolsJson)),
};

export type Jobs = typeof JOBS;

export function requireUsableSchemas(tools: readonly WorkspaceTool[]): void {
  for (const { name, parameters } of tools) {
    const problem = parameters && schemaProblem(parameters);
    if (problem)
      throw new ApiError(
        "invalid-request",
        `The parameters of '${name}' are not a usable JSON Schema: ${problem}`,
      );
  }
}
