import type { RunReply, RunSummary } from "../../api/replies.ts";
import type { ModelRequest } from "../../events/model.ts";
import { statusAfter } from "../../events/timeline.ts";
import { readEvents } from "../../store/events.ts";
import { findRun, runsOfConversation } from "../../store/runs.ts";
import { readRequest } from "../../store/snapshots.ts";
import { notFound } from "../errors.ts";
import type { Services } from "../services.ts";

export async function getRunSummary({ db }: Services, id: string): Promise<RunSummary> {
  return (await findRun(db, id)) ?? notFound("run", id);
}

export async function getRun(services: Services, id: string): Promise<RunReply> {
  const summary = await getRunSummary(services, id);
  const events = await readEvents(services.db, id);
  const last = events.at(-1);
  // Events may have been added between the two reads, and the status must agree with them.
  return { ...summary, status: last ? statusAfter(last) : summary.status, events };
}

export async function getConversation({ db }: Services, id: string): Promise<{ runs: RunSummary[] }> {
  const runs = await runsOfConversation(db, id);
  return runs.length > 0 ? { runs } : notFound("conversation", id);
}

export async function getModelRequest({ db }: Services, id: string, step: string): Promise<ModelRequest> {
  return (await readRequest(db, id, Number(step))) ?? notFound("request for step", step);
}
