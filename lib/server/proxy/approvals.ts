import { randomUUID } from "node:crypto";
import type { RunReply } from "../../contract/replies.ts";
import { readEvents } from "../../store/event-rows.ts";
import { postAnswer, removePostedAnswer } from "../../store/posted-answers.ts";
import { heldRunIds } from "../../store/proxies.ts";
import { ApiError } from "../errors.ts";
import { nextChange } from "../runs/stream.ts";
import type { Services } from "../services.ts";

/** Longer than a lease, so that the run of a server that has died is ended first. */
const CONFIRMATION_MS = 15_000;

const UNCONFIRMED = new ApiError(
  "unavailable",
  "The server that holds this request has not confirmed your answer. Open the run to see whether it counted.",
);

/** The proxied runs of a workspace that wait for an approval, oldest first. */
export async function waitingRunIds({ db, recorder }: Services, workspaceId: string): Promise<string[]> {
  const elsewhere = (await heldRunIds(db, workspaceId)).filter((id) => !recorder.find(id));
  return [...elsewhere, ...recorder.waitingIn(workspaceId)].sort();
}

/** Hands an answer to the server that holds the agent's request, and tells whether it is the one that counted. */
export async function deliverAnswer(
  services: Services,
  run: RunReply,
  approvalId: string,
  approve: boolean,
): Promise<boolean> {
  const { db, recorder } = services;
  const recording = recorder.find(run.id);
  if (recording) return (await recording.takeAnswer?.(approvalId, { approve })) ?? false;

  const answerId = randomUUID();
  if (!(await postAnswer(db, run.id, approvalId, { answerId, approve }))) return false;
  try {
    for (const until = Date.now() + CONFIRMATION_MS; Date.now() < until; ) {
      await nextChange(services, run.id);
      // The event after a request for approval is its decision, or the run's end.
      const [next] = await readEvents(db, run.id, run.events.length);
      if (next) return "answerId" in next && next.answerId === answerId;
    }
    throw UNCONFIRMED;
  } finally {
    // If the answer has counted, a failure here must not say otherwise.
    await removePostedAnswer(db, approvalId).catch(() => {});
  }
}
