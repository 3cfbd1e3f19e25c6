import { unlessAborted } from "../dialects/streams.ts";
import { acceptanceOf, attemptsOf, rejectionOf } from "../events/attempts.ts";
import type { Attempt } from "../events/timeline.ts";
import type { ProxyMode } from "../events/vocabulary.ts";
import type { Accepted, Context } from "../validator/index.ts";
import type { AgentCatalog } from "./catalog.ts";
import { isSameCall } from "./forward.ts";
import type { Journal } from "./journal.ts";
import { verdictOn } from "./judge.ts";
import { denialOf } from "./toolbox.ts";

export type Approve = (
  call: Accepted["call"],
  about: { abortSignal: AbortSignal },
) => boolean | PromiseLike<boolean>;

export type Settling = {
  mode: ProxyMode;
  catalog: AgentCatalog;
  journal: Journal;
  /** Aborts when the agent no longer waits for the reply. */
  signal: AbortSignal;
  /** Without it, a call that needs approval is refused. */
  approve?: Approve;
};

const UNAPPROVED = { path: "", message: "This tool needs approval, so enforce mode would refuse the call" };

export const isFatal = (attempt: Attempt): boolean => rejectionOf(attempt)?.retryable === false;

/** Gives each call of the latest step its verdict and, where it needs one, its approval or refusal. */
export async function settle(host: Settling, context: Context): Promise<void> {
  const { journal, mode, signal } = host;
  const { validator, byName } = host.catalog.toolbox;
  const attempts = (): Attempt[] => journal.timeline.steps.at(-1)?.attempts ?? [];
  for (const { proposed } of attempts()) {
    const verdict = verdictOn(validator, proposed, context);
    if (
      mode === "observe" &&
      verdict.type === "call-accepted" &&
      byName.get(verdict.call.name)?.needsApproval
    ) {
      journal.record({ ...verdict, warnings: [...verdict.warnings, UNAPPROVED] });
    } else journal.record(verdict);
  }
  if (mode === "observe" || attempts().some(isFatal)) return;

  const answered = attemptsOf(journal.timeline).filter(({ decision }) => decision);
  for (const attempt of attempts()) {
    const call = acceptanceOf(attempt)?.call;
    if (signal.aborted || !call || !byName.get(call.name)?.needsApproval) continue;
    const about = { callId: attempt.proposed.callId, approvalId: crypto.randomUUID() };
    journal.record({ type: "approval-requested", ...about, ...call });
    // Nobody is asked twice about a call that a retry only repeats.
    const earlier = answered.find((each) => isSameCall(each, attempt))?.decision;
    const isGranted = earlier
      ? earlier.type === "approval-granted"
      : host.approve && (await ask(host, host.approve, call));
    if (isGranted) journal.record({ type: "approval-granted", ...about });
    else if (!signal.aborted)
      journal.record({ type: "approval-denied", ...about, feedback: refusalOf(host, call.name) });
  }
}

async function ask(
  { catalog, signal }: Settling,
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

function refusalOf({ approve, catalog: { toolbox } }: Settling, name: string): string {
  return approve
    ? denialOf(toolbox, name)
    : `The call to '${toolbox.shown(name)}' needs a person's approval, and nobody can be asked here, so it was not run. Do not repeat it; tell the user.`;
}
