import type { RunSummary } from "../../contract/replies.ts";
import { exportRun, type RunRecord } from "../../contract/run-file.ts";
import type { ExportQuery } from "../../contract/runs.ts";
import { reportFor } from "../../modes/reports.ts";
import { runAsHtml } from "../../reports/html/page.ts";
import { runAsMarkdown } from "../../reports/markdown.ts";
import { type Outline, outlineOf, outlineOfHistory } from "../../reports/outline.ts";
import { requestIn } from "../../store/requests.ts";
import { download, fileNameFor } from "../download.ts";
import type { Services } from "../services.ts";
import { eventsAndConfig, getConversation, getRunSummary, messagesSentWith, snapshotsOf } from "./read.ts";

const FILES = {
  json: ["application/json", "run.json"],
  markdown: ["text/markdown", "md"],
  html: ["text/html", "html"],
} as const;

export async function downloadRun(
  services: Services,
  id: string,
  { format, scope }: ExportQuery,
): Promise<Response> {
  const run = await getRunSummary(services, id);
  const [type, suffix] = FILES[format];
  const save = (text: string) => download(text, type, `${fileNameFor(run.title)}.${suffix}`);
  if (scope === "conversation") return save(runAsHtml(...(await turnsOf(services, run))));
  if (format === "json") return save(exportRun(await recordOf(services, id)));
  return save((format === "html" ? runAsHtml : runAsMarkdown)(await outlineOfRun(services, id)));
}

async function recordOf(services: Services, id: string): Promise<RunRecord> {
  const snapshot = snapshotsOf(services, id);
  const { events, config } = await eventsAndConfig(services, id);
  const requests: RunRecord["requests"] = [];
  for (const { step } of events.filter((event) => event.type === "step-started")) {
    const request = await requestIn(snapshot, step);
    if (request) requests.push({ step, request });
  }
  return { events, config, requests };
}

async function outlineOfRun(services: Services, id: string): Promise<Outline> {
  const run = await eventsAndConfig(services, id);
  return outlineOf(run, reportFor(run.events));
}

/** Every run of the conversation in the order in which they happened, those that were run again too. */
async function turnsOf(services: Services, { conversationId }: RunSummary): Promise<Outline[]> {
  const { runs } = await getConversation(services, conversationId);
  const sent = runs[0] ? await messagesSentWith(services, runs[0]) : [];
  // The run's own outline begins with the user's message, if that came last.
  const earlier = sent.at(-1)?.role === "user" ? sent.slice(0, -1) : sent;
  const turns = earlier.some(({ role }) => role !== "system") ? [outlineOfHistory(earlier)] : [];
  const numbers = new Map<string | null, number>();
  for (const { id, previousId, rerunOf } of runs) {
    const turn = await outlineOfRun(services, id);
    const number = (numbers.get(previousId) ?? 0) + 1;
    numbers.set(id, number);
    if (runs.length > 1) turn.facts.unshift(`turn ${number}`);
    if (rerunOf)
      turn.notes.push(
        `Turn ${number} is run again. The model no longer sees that turn's first run, or what followed it.`,
      );
    turns.push(turn);
  }
  return turns;
}
