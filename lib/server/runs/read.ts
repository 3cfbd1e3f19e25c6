import { setTimeout as sleep } from "node:timers/promises";
import { parseExact } from "../../base/json/exact.ts";
import type { RunReply, RunSummary } from "../../contract/replies.ts";
import type { RunRecord } from "../../contract/run-file.ts";
import { readMessages } from "../../conversation/follow.ts";
import { type Message, withWholeReplies } from "../../conversation/message.ts";
import type { ModelRequest } from "../../events/model.ts";
import type { RunEvent } from "../../events/schema.ts";
import { timeOfId } from "../../store/ids.ts";
import { requestIn } from "../../store/requests.ts";
import {
  CONFIG_KEY,
  findRun,
  findRunWithEvents,
  type NewRun,
  rowOf,
  runsOfConversation,
  summaryOf,
} from "../../store/runs.ts";
import { snapshotText } from "../../store/snapshots.ts";
import { notFound } from "../errors.ts";
import type { Services } from "../services.ts";
import { askedIn } from "./agent-side.ts";

// A proxied run is read from the recorder until all of it is in the database.

/** A run that is younger than this may still be on its way from another server's recorder. */
const YOUNG_MS = 5_000;
const PAUSES_MS = [50, 100, 100, 250, 500];

export async function getRunSummary({ db, recorder }: Services, id: string): Promise<RunSummary> {
  const queued = recorder.find(id)?.run;
  return queued ? summaryOf(rowOf(queued)) : stored(id, () => findRun(db, id));
}

export async function getRun({ db, recorder }: Services, id: string): Promise<RunReply> {
  const queued = recorder.find(id)?.run;
  if (queued) return { ...summaryOf(rowOf(queued)), events: eventsOf(queued) };
  return stored(id, () => findRunWithEvents(db, id));
}

export function eventsOf({ events }: NewRun, afterSeq = 0): RunEvent[] {
  return events.slice(afterSeq).map((event, index) => ({ seq: afterSeq + index + 1, ...event }));
}

export async function getConversation(
  { db, recorder }: Services,
  id: string,
): Promise<{ runs: RunSummary[] }> {
  const queued = recorder.findByConversation(id)?.run;
  const runs = queued ? [summaryOf(rowOf(queued))] : await runsOfConversation(db, id);
  return runs.length > 0 ? { runs } : notFound("conversation", id);
}

/** Reads a run's snapshots by their keys. */
export function snapshotsOf(
  { db, recorder }: Services,
  id: string,
): (key: string) => Promise<string | undefined> {
  const queued = recorder.find(id)?.run;
  return async (key) => (queued ? queued.snapshots.get(key) : snapshotText(db, id, key));
}

export async function eventsAndConfig(services: Services, id: string): Promise<Omit<RunRecord, "requests">> {
  const snapshot = snapshotsOf(services, id);
  const events = (await getRun(services, id)).events.map(({ seq, ...event }) => event);
  return { events, config: parseExact((await snapshot(CONFIG_KEY)) ?? notFound("run", id)) };
}

/** The conversation that came with a proxied request or a run file. That of any other run is in the runs before it. */
export async function messagesSentWith(
  services: Services,
  { id, proxy, imported }: RunSummary,
): Promise<Message[]> {
  const request = proxy || imported ? await requestIn(snapshotsOf(services, id), 1) : undefined;
  if (!request) return [];
  return withWholeReplies(proxy ? askedIn(request).messages : readMessages(request.messages));
}

export async function getModelRequest(services: Services, id: string, step: string): Promise<ModelRequest> {
  await getRunSummary(services, id);
  return (await requestIn(snapshotsOf(services, id), Number(step))) ?? notFound("request for step", step);
}

async function stored<Run>(id: string, find: () => Promise<Run | undefined>): Promise<Run> {
  let run = await find();
  for (const pause of Math.abs(Date.now() - timeOfId(id)) < YOUNG_MS ? PAUSES_MS : [])
    run ??= await sleep(pause).then(find);
  return run ?? notFound("run", id);
}
