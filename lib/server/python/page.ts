import type { AttendReply, TreeReply } from "../../contract/code.ts";
import type { RunSummary } from "../../contract/replies.ts";
import { hasEnded } from "../../events/vocabulary.ts";
import { eventsFor } from "../../modes/code/answers.ts";
import type { PageMessage } from "../../modes/code/messages.ts";
import { filesOfTree } from "../../modes/code/python/tree.ts";
import { readEvents } from "../../store/event-rows.ts";
import { extendPageLease } from "../../store/page-leases.ts";
import { ApiError } from "../errors.ts";
import { openModel } from "../models.ts";
import { configOf } from "../runs/carry-on.ts";
import { getRun, getRunSummary } from "../runs/read.ts";
import { notWaiting, resume } from "../runs/steer.ts";
import { nextChange } from "../runs/stream.ts";
import type { Services } from "../services.ts";
import { PAGE_LEASE_MS } from "./deadline.ts";

const LONGEST_POLL_MS = 4_000;

type Status = Pick<RunSummary, "status">;

/** Takes a page's claim, tool request or result. */
export async function receivePageMessage(
  services: Services,
  id: string,
  step: string,
  message: PageMessage,
): Promise<Status> {
  const run = await getRun(services, id);
  const events = eventsFor(run.events, Number(step), message) ?? notWaiting();
  // Only a failed attempt leads back to the model. Its page still has the key, should the server have restarted.
  if (message.type !== "result" || message.report.result) return resume(services, run, events);
  const apiKey = services.keeper.keys.get(id) ?? (message.apiKey || undefined);
  return resume(services, run, events, {
    model: openModel(run.model, apiKey, services, run.mode),
    apiKey,
  });
}

export async function getTree(services: Services, id: string): Promise<TreeReply> {
  return { files: filesOfTree((await configOf(services.db, id)).tools) };
}

/**
 * Notes that a run's page is alive, and gives it the next events. This is a long poll because a hidden tab's
 * timers may fire only once a minute, while its requests go on.
 */
export async function attend(services: Services, id: string, after: number): Promise<AttendReply> {
  const { status } = await codeRun(services, id);
  await extendPageLease(services.db, id, services.clock.now() + PAGE_LEASE_MS);
  const until = Date.now() + LONGEST_POLL_MS;
  for (;;) {
    const change = nextChange(services, id);
    const events = await readEvents(services.db, id, after);
    if (events.length > 0 || hasEnded(status) || Date.now() > until) return { events };
    await change;
  }
}

export async function leave(services: Services, id: string): Promise<Status> {
  await codeRun(services, id);
  const message = "The tab that ran this code was closed or reloaded. Run it again to start over.";
  await services.keeper.end(id, { status: "stopped", reason: "stopped", message }, "open");
  return { status: (await getRunSummary(services, id)).status };
}

async function codeRun(services: Services, id: string): Promise<RunSummary> {
  const run = await getRunSummary(services, id);
  if (run.mode !== "code") throw new ApiError("invalid-request", "Only a run in code mode has a page.");
  return run;
}
