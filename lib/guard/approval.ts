import type { AgentCatalog } from "../agent/catalog.ts";
import { unlessAborted } from "../dialects/streams.ts";
import { acceptanceOf, attemptsOf } from "../events/attempts.ts";
import type { NewEvent } from "../events/schema.ts";
import type { Attempt } from "../events/timeline.ts";
import type { Accepted } from "../validator/index.ts";
import { isSameCall, standingIn } from "./forward.ts";
import type { Journal } from "./journal.ts";
import { isFatal, latestAttempts, needsApproval, requestApproval } from "./step.ts";
import { denialOf } from "./toolbox.ts";

export type Approve = (
  call: Accepted["call"],
  about: {
    abortSignal: AbortSignal;
    /** The name of the rule that asks, if one does and not only the tool's `needsApproval`. */
    rule?: string;
    /** That rule's message. */
    message?: string;
  },
) => boolean | PromiseLike<boolean>;

/** How the proxy asks: it holds the agent's reply while somebody answers in the app. */
export type Hold = {
  /** When the wait ends, or `undefined` if nobody can be asked. */
  deadline(): number | undefined;
  /** Records the decision on the approval that has just been requested, unless the run ends first. */
  awaitDecision(approvalId: string): Promise<void>;
};

export type Approving = {
  catalog: AgentCatalog;
  journal: Journal;
  /** Aborts when the agent no longer waits for the reply. */
  signal: AbortSignal;
  /** Without this or `hold`, a call that needs approval is refused. */
  approve?: Approve;
  hold?: Hold;
};

const UNAPPROVED = {
  path: "",
  message: "This tool needs approval, so enforce mode would refuse the call unless somebody approves it",
};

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

  const held = new Set(standingIn(journal.timeline.steps.slice(0, -1)));
  const refused = attemptsOf(journal.timeline).filter(({ decision }) => decision?.type === "approval-denied");
  for (const attempt of attempts) {
    const call = acceptanceOf(attempt)?.call;
    if (signal.aborted || !call || !needsApproval(attempt, host.catalog.toolbox)) continue;
    // Nobody is asked twice about a call that a retry only repeats. But one approval covers one call: if the retry
    // has it twice, the second asks.
    const earlier = [...held, ...refused].find((each) => each.decision && isSameCall(each, attempt));
    if (earlier?.decision) {
      held.delete(earlier);
      const { callId } = attempt.proposed;
      const { at, answerId, ...decision } = earlier.decision;
      journal.record({ ...decision, callId, approvalId: requestApproval(journal, callId, call) });
    } else await decide(host, attempt, call);
  }
}

async function decide(host: Approving, attempt: Attempt, call: Accepted["call"]): Promise<void> {
  const { journal, signal, approve, hold } = host;
  const { callId } = attempt.proposed;
  const deadline = hold?.deadline();
  const about = { callId, approvalId: requestApproval(journal, callId, call, deadline) };
  if (deadline) await hold?.awaitDecision(about.approvalId);
  else if (approve && (await ask(host, approve, attempt, call)))
    journal.record({ type: "approval-granted", ...about });
  else if (!signal.aborted)
    journal.record({ type: "approval-denied", ...about, feedback: refusalOf(host, attempt, call.name) });
}

async function ask(
  { catalog, signal }: Approving,
  approve: Approve,
  attempt: Attempt,
  call: Accepted["call"],
): Promise<boolean> {
  const heldBy = acceptanceOf(attempt)?.heldBy;
  const about = { abortSignal: signal, ...(heldBy && { rule: heldBy.rule, message: heldBy.message }) };
  try {
    const answer = approve({ ...call, name: catalog.toolbox.shown(call.name) }, about);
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
