import type { RunReply, RunSummary } from "../../contract/replies.ts";
import type { ModelRequest } from "../../events/model.ts";
import { findRun, findRunWithEvents, runsOfConversation } from "../../store/runs.ts";
import { readRequest } from "../../store/snapshots.ts";
import { notFound } from "../errors.ts";
import type { Services } from "../services.ts";

export async function getRunSummary({ db }: Services, id: string): Promise<RunSummary> {
  return (await findRun(db, id)) ?? notFound("run", id);
}

export async function getRun({ db }: Services, id: string): Promise<RunReply> {
  return (await findRunWithEvents(db, id)) ?? notFound("run", id);
}

export async function getConversation({ db }: Services, id: string): Promise<{ runs: RunSummary[] }> {
  const runs = await runsOfConversation(db, id);
  return runs.length > 0 ? { runs } : notFound("conversation", id);
}

export async function getModelRequest({ db }: Services, id: string, step: string): Promise<ModelRequest> {
  return (await readRequest(db, id, Number(step))) ?? notFound("request for step", step);
}
