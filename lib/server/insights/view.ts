import type {
  CallsQuery,
  InsightsFilter,
  InsightsQuery,
  InsightsReply,
  Log,
} from "../../contract/insights.ts";
import type { Insights, StoredCall } from "../../insights/schema.ts";
import { summarize } from "../../insights/summarize.ts";
import { DAY_MS } from "../../insights/tally.ts";
import type { Mark } from "../../insights/vocabulary.ts";
import { callKeyIn, storedCallOf } from "../../store/insights/call-rows.ts";
import { countMatching, exampleOf, findCalls, markCall, pageOf } from "../../store/insights/calls.ts";
import { countCalls, readCounts } from "../../store/insights/counts.ts";
import { deleteLog } from "../../store/insights/deletion.ts";
import { listLogs } from "../../store/insights/logs.ts";
import type { Database } from "../../store/tables.ts";
import { hasWorkspace } from "../../store/workspace-lock.ts";
import { notFound } from "../errors.ts";
import { noContentAdvice } from "../otlp/no-content.ts";
import type { Services } from "../services.ts";
import { bringUpToDate } from "./update.ts";

export const WAIT_MS = { usual: 20_000, brief: 700 };

export async function getInsights(
  services: Services,
  id: string,
  { wait, ...filter }: InsightsQuery,
): Promise<InsightsReply> {
  const { db } = services;
  const updating = await bringUpToDate(services, id, wait === "no" ? WAIT_MS.brief : WAIT_MS.usual);
  const insights = await summaryFor(db, id, filter);
  for (const problem of insights.problems)
    problem.example = await exampleOf(db, id, { ...filter, problem: problem.id });
  // Beside other calls, spans that are no longer sent are not worth a warning.
  const since = insights.calls > 0 ? Date.now() - DAY_MS : 0;
  const hasSpans = insights.sources.some(({ source }) => source === "spans");
  const spansWarning =
    hasSpans || Object.values(filter).some(Boolean) ? undefined : await noContentAdvice(db, id, since);
  return { ...insights, simulatedCalls: await countCalls(db, id, true), spansWarning, updating };
}

export async function summaryFor(db: Database, id: string, filter: InsightsFilter): Promise<Insights> {
  const { simulated, ...others } = filter;
  const isFiltered = Object.values(others).some((value) => value !== undefined);
  return summarize(
    await (isFiltered ? countMatching(db, id, filter) : readCounts(db, id, simulated === "only")),
  );
}

export async function listCalls(
  services: Services,
  id: string,
  query: CallsQuery,
): Promise<{ calls: StoredCall[]; next: string | null }> {
  await bringUpToDate(services, id, WAIT_MS.brief);
  const { rows, next } = pageOf(
    await findCalls(services.db, id, { ...query, limit: query.limit + 1 }),
    query.limit,
  );
  return { calls: rows.map(storedCallOf), next };
}

export async function setMark({ db }: Services, id: string, mark: Mark | null): Promise<StoredCall> {
  const place = callKeyIn(id);
  return (place && (await markCall(db, place, mark))) ?? notFound("call", id);
}

export async function getLogs({ db }: Services, id: string): Promise<{ logs: Log[] }> {
  return (await hasWorkspace(db, id)) ? { logs: await listLogs(db, id) } : notFound("workspace", id);
}

export async function removeLog({ db }: Services, id: string): Promise<{ conversations: number }> {
  return { conversations: (await deleteLog(db, id)) ?? notFound("log", id) };
}
