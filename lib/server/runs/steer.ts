import type { RunReply, RunSummary } from "../../contract/replies.ts";
import type { ApprovalRequest, HandReply } from "../../contract/requests.ts";
import { openApprovalOf } from "../../events/attempts.ts";
import type { NewEvent } from "../../events/schema.ts";
import { type Timeline, timelineOf } from "../../events/timeline.ts";
import { hasEnded } from "../../events/vocabulary.ts";
import { toolboxFor } from "../../guard/toolbox.ts";
import type { ModelHandle } from "../../models/handle.ts";
import { asksModel, selectorOf } from "../../modes/mission/vocabulary.ts";
import { decisionFor, handReplyFor } from "../../run/answers.ts";
import { ApiError, notFound } from "../errors.ts";
import { openModel } from "../models.ts";
import { deliverAnswer } from "../proxy/approvals.ts";
import type { Services } from "../services.ts";
import { carryOn, configOf } from "./carry-on.ts";
import { STOPPED } from "./keeper.ts";
import { getRun, getRunSummary } from "./read.ts";

type Status = Pick<RunSummary, "status">;

/** Stopping a run that has already ended changes nothing. */
export async function stopRun(services: Services, id: string): Promise<Status> {
  const { status } = await getRunSummary(services, id);
  if (hasEnded(status)) return { status };
  const recording = services.recorder.find(id);
  if (recording) recording.end(STOPPED);
  else await services.keeper.end(id, STOPPED, "open");
  return { status: (await getRunSummary(services, id)).status };
}

export async function answerApproval(
  services: Services,
  id: string,
  approvalId: string,
  request: ApprovalRequest,
): Promise<Status> {
  const run = await getRun(services, id);
  const approval =
    run.events
      .filter((event) => event.type === "approval-requested")
      .find((event) => event.approvalId === approvalId) ?? notFound("approval", approvalId);
  const timeline = timelineOf(run.events);
  if (run.proxy) {
    const isOpen = openApprovalOf(timeline)?.approvalId === approvalId;
    const hasCounted = isOpen && (await deliverAnswer(services, run, approvalId, request.approve));
    return hasCounted ? { status: "running" } : notWaiting();
  }
  const config = await configOf(services.db, id);
  const toolbox = toolboxFor(config, run.model.provider);
  const decision = decisionFor(timeline, toolbox, approvalId, request.approve) ?? notWaiting();
  const behavior = approval.callId === undefined ? undefined : toolbox.byName.get(approval.name)?.behavior;
  const server = behavior?.type === "mcp" && config.mcpServers.find(({ name }) => name === behavior.server);
  // The run goes on waiting, so that the approval is not spent on a call that cannot be made.
  if (server && request.approve) services.mcp.requireToken(server);
  if (!needsModel(timeline, request)) return resume(services, run, decision);
  const apiKey = services.keeper.keys.get(id) ?? (request.apiKey || undefined);
  if (timeline.start?.typedKey && !apiKey) {
    throw new ApiError(
      "key-required",
      "The key for this run's model was not stored. Send it again, as `apiKey`.",
    );
  }
  const model = openModel(run.model, apiKey, services, run.mode);
  return resume(services, run, decision, { model, apiKey });
}

/** A mission asks its model at most once, right after it is approved. Any other answer needs no key. */
function needsModel({ start, decision }: Timeline, { approve }: ApprovalRequest): boolean {
  return start?.mode !== "mission" || (approve && !decision && asksModel(selectorOf(start)));
}

export async function replyByHand(
  services: Services,
  id: string,
  step: string,
  reply: HandReply,
): Promise<Status> {
  const run = await getRun(services, id);
  return resume(services, run, handReplyFor(timelineOf(run.events), Number(step), reply) ?? notWaiting());
}

/** Of several answers to the same wait, the database lets one through. */
export async function resume(
  services: Services,
  run: RunReply,
  answer: NewEvent[],
  { model, apiKey }: { model?: ModelHandle; apiKey?: string } = {},
): Promise<Status> {
  const { keeper } = services;
  const events = answer.map((event) => ({ ...event, at: Date.now() }));
  if (!(await keeper.append(run.id, events, { waitingAt: run.events.length, take: keeper.lease() })))
    notWaiting();
  if (apiKey) keeper.keys.set(run.id, apiKey);
  carryOn(services, run, model);
  return { status: "running" };
}

export function notWaiting(): never {
  throw new ApiError(
    "not-waiting",
    "The run is not waiting for this: it has been answered already, its time is up, or the run has ended.",
  );
}
