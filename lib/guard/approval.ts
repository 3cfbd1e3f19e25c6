import { unlessAborted } from "../dialects/streams.ts";
import { acceptanceOf, attemptsOf } from "../events/attempts.ts";
import type { NewEvent } from "../events/schema.ts";
import type { Attempt } from "../events/timeline.ts";
import type { Accepted } from "../validator/index.ts";
import type { AgentCatalog } from "./catalog.ts";
import { isSameCall } from "./forward.ts";
import type { Journal } from "./journal.ts";
import { isFatal, latestAttempts, needsApproval, requestApproval } from "./step.ts";
import { denialOf } from "./toolbox.ts";

export type Approve = (
  call: Accepted["call"],
  about: { abortSignal: AbortSignal },
) => boolean | PromiseLike<boolean>;

export type Approving = {
  catalog: AgentCatalog;
  journal: Journal;
  /** Aborts when the agent no longer waits for the reply. */
  signal: AbortSignal;
  /** Without it, a call that needs approval is refused. */
  approve?: Approve;
};

const UNAPPROVED = { path: "", message: "This tool needs approval, so enforce mode would refuse the call" };

/** In observe mode nobody is asked, so the verdict says that somebody would have to be. */
export function withApprovalWarning(verdict: NewEvent, { toolbox }: AgentCatalog): NewEvent {
  return verdict.type === "call-accepted" && toolbox.byName.get(verdict.call.name)?.needsApproval
    ? { ...verdict, warnings: [...verdict.warnings, UNAPPROVED] }
    : verdict;
}

/** Gives each accepted call of the latest step that needs an approval its approval or refusal. */
export async function askApprovals(host: Approving): Promise<void> {
  const { journal, signal } = host;
  const attempts = latestAttempts(journal.timeline);
  if (attempts.some(isFatal)) return;

  const answered = attemptsOf(journal.timeline).filter(({ decision }) => decision);
  for (const attempt of attempts) {
    const call = acceptanceOf(attempt)?.call;
    if (signal.aborted || !call || !needsApproval(attempt, host.catalog.toolbox)) continue;
    const { callId } = attempt.proposed;
    const about = { callId, approvalId: requestApproval(journal, callId, call) };
    // Nobody is asked twice about a call that a retry only repeats.
    const earlier = answered.find((each) => isSameCall(each, attempt))?.decision;
    const isGranted = earlier
      ? earlier.type === "approval-granted"
      : host.approve && (await ask(host, host.approve, call));
    if (isGranted) journal.record({ type: "approval-granted", ...about });
    else if (!signal.aborted)
      journal.record({ type: "approval-denied", ...about, feedback: refusalOf(host, attempt, call.name) });
  }
}

async function ask(
  { catalog, signal }: Approving,
  approve: Approve,
  call: Accepted["call"],
): Promise<boolean> {
  try {
    const answer = approve({ ...call, name: catalog.toolbox.shown(call.name) }, { abortSignal: signal });
    return (await unlessAborted(Promise.resolve(answer), signal)) === true;
  } catch (error) {
    if (signal.aborted) return false;
    throw error;
  }
}

function refusalOf({ approve, catalog: { toolbox } }: Approving, attempt: Attempt, name: string): string {
  if (approve) return denialOf(toolbox, name);
  return (
    acceptanceOf(attempt)?.heldBy?.feedback ??
    `The call to '${toolbox.shown(name)}' needs a person's approval, and nobody can be asked here, so it was not run. Do not repeat it; tell the user.`
  );
}
