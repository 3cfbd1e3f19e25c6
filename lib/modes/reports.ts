import type { NewEvent } from "../events/schema.ts";
import type { ModeName } from "../events/vocabulary.ts";
import type { ModeReport } from "../reports/mode-report.ts";
import { codeReport } from "./code/report.ts";
import { missionReport } from "./mission/report.ts";
import { workflowReport } from "./workflow/report.ts";

const MODE_REPORTS: Record<ModeName, ModeReport> = {
  chat: {},
  workflow: workflowReport,
  mission: missionReport,
  code: codeReport,
};

/** What the mode of the run with these events adds to its reports. */
export function reportFor([first]: readonly NewEvent[]): ModeReport {
  return MODE_REPORTS[first?.type === "run-started" ? first.mode : "chat"];
}
