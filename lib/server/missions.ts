import { setTimeout as sleep } from "node:timers/promises";
import type { ApproveMissionRequest, UnexecutedMission } from "../contract/mission.ts";
import { openApprovalOf } from "../events/attempts.ts";
import { modeEventsOf, type Timeline, timelineOf } from "../events/timeline.ts";
import type { MissionReply } from "../modes/mission/events.ts";
import { readEvents } from "../store/event-rows.ts";
import { notFound } from "./errors.ts";
import { getRunSummary } from "./runs/read.ts";
import { answerApproval, notWaiting } from "./runs/steer.ts";
import type { Services } from "./services.ts";

const POLL_MS = 25;

export async function getMission(services: Services, id: string): Promise<MissionReply | UnexecutedMission> {
  const timeline = await missionTimeline(services, id);
  const reply = modeEventsOf(timeline, "mission-executed")[0]?.reply;
  const approvalId = openApprovalOf(timeline)?.approvalId;
  return reply ?? { success: false, mission_id: id, ...standingOf(timeline), approval_id: approvalId };
}

/** Answers the mission's own approval, never a call's, and replies once the run has ended or waits again. */
export async function approveMission(
  services: Services,
  id: string,
  { approve = true, apiKey }: ApproveMissionRequest,
  signal: AbortSignal,
): Promise<MissionReply | UnexecutedMission> {
  const { approvalId } = (await missionTimeline(services, id)).approval ?? notWaiting();
  await answerApproval(services, id, approvalId, { approve, apiKey });
  while (!signal.aborted && (await getRunSummary(services, id)).status === "running") await sleep(POLL_MS);
  return getMission(services, id);
}

/** A mission asks for its approval a moment after it is stored. An answer that is quicker waits for the question. */
async function missionTimeline({ db }: Services, id: string): Promise<Timeline> {
  for (;;) {
    const timeline = timelineOf(await readEvents(db, id));
    if (timeline.start?.mode !== "mission") notFound("mission", id);
    if (timeline.approval || timeline.status !== "running") return timeline;
    await sleep(POLL_MS);
  }
}

function standingOf({ status, decision }: Timeline): Pick<UnexecutedMission, "status" | "error"> {
  if (decision?.type === "approval-denied") return { status: "declined", error: decision.feedback };
  if (status === "stopped" || status === "interrupted" || status === "failed")
    return { status, error: "The mission ended before it was approved, so nothing ran." };
  if (!decision)
    return { status: "proposed", error: "The mission has not been approved, so nothing has run." };
  return status === "waiting"
    ? { status, error: "The mission is waiting for you: to approve its call, or to reply as the model." }
    : { status: "running", error: "The mission is still running." };
}
