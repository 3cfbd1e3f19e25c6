import { parseExact } from "../../base/json/exact.ts";
import { wordsOf } from "../../base/text.ts";
import { exportRun, type RunRecord } from "../../contract/run-file.ts";
import type { RunExportFormat } from "../../contract/runs.ts";
import { reportFor } from "../../modes/reports.ts";
import { runAsHtml } from "../../reports/html/page.ts";
import { runAsMarkdown } from "../../reports/markdown.ts";
import { outlineOf } from "../../reports/outline.ts";
import { requestIn } from "../../store/requests.ts";
import { CONFIG_KEY } from "../../store/runs.ts";
import { download } from "../download.ts";
import { notFound } from "../errors.ts";
import type { Services } from "../services.ts";
import { getRun, snapshotsOf } from "./read.ts";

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
  const snapshot = snapshotsOf(services, id);
  const run = await getRun(services, id);
  const events = run.events.map(({ seq, ...event }) => event);
  const requests: RunRecord["requests"] = [];
  for (const { step } of run.events.filter((event) => event.type === "step-started")) {
    const request = await requestIn(snapshot, step);
    if (request) requests.push({ step, request });
  }
  const { suffix, type, write } = WRITERS[format];
  const words = wordsOf(run.title).filter((word) => /^\w{1,24}$/.test(word));
  const config = parseExact((await snapshot(CONFIG_KEY)) ?? notFound("run", id));
  const text = write({ events, config, requests });
  return download(text, type, `${words.slice(0, 6).join("-") || "toolgate"}.${suffix}`);
}
