import { wordsOf } from "../../base/text.ts";
import { exportRun, type RunRecord } from "../../contract/run-file.ts";
import type { RunExportFormat } from "../../contract/runs.ts";
import { reportFor } from "../../modes/reports.ts";
import { runAsHtml } from "../../reports/html/page.ts";
import { runAsMarkdown } from "../../reports/markdown.ts";
import { outlineOf } from "../../reports/outline.ts";
import { readRequest } from "../../store/snapshots.ts";
import { download } from "../download.ts";
import type { Services } from "../services.ts";
import { configOf } from "./carry-on.ts";
import { getRun } from "./read.ts";

type Writer = { suffix: string; type: string; write(run: RunRecord): string };

const outline = (run: RunRecord) => outlineOf(run, reportFor(run.events));

const WRITERS: Record<RunExportFormat, Writer> = {
  json: { suffix: "run.json", type: "application/json", write: exportRun },
  markdown: { suffix: "md", type: "text/markdown", write: (run) => runAsMarkdown(outline(run)) },
  html: { suffix: "html", type: "text/html", write: (run) => runAsHtml(outline(run)) },
};

export async function downloadRun(
  services: Services,
  id: string,
  format: RunExportFormat,
): Promise<Response> {
  const { db } = services;
  const run = await getRun(services, id);
  const events = run.events.map(({ seq, ...event }) => event);
  const requests: RunRecord["requests"] = [];
  for (const { step } of run.events.filter((event) => event.type === "step-started")) {
    const request = await readRequest(db, id, step);
    if (request) requests.push({ step, request });
  }
  const { suffix, type, write } = WRITERS[format];
  const words = wordsOf(run.title).filter((word) => /^\w{1,24}$/.test(word));
  const text = write({ events, config: await configOf(db, id), requests });
  return download(text, type, `${words.slice(0, 6).join("-") || "toolgate"}.${suffix}`);
}
