import type { Toolbox } from "../../agent/toolbox.ts";
import { acceptanceOf, openApprovalOf } from "../../events/attempts.ts";
import type { NewEvent } from "../../events/schema.ts";
import type { Hold } from "../../guard/approval.ts";
import type { Journal } from "../../guard/journal.ts";
import { latestAttempts } from "../../guard/step.ts";
import { decisionFor } from "../../run/answers.ts";
import { findPostedAnswer } from "../../store/posted-answers.ts";
import { INTERRUPTED } from "../runs/keeper.ts";
import { nextChange } from "../runs/stream.ts";
import type { Services } from "../services.ts";
import type { ApprovalAnswer, Recording } from "./recording.ts";

/** A stream's first comment fixes its status at 200, so a wait that is shorter than this sends none. */
const KEEP_ALIVE_MS = 5_000;

type HeldRequest = {
  recording: Recording;
  journal: Journal;
  toolbox: Toolbox;
  /** Aborts when the agent hangs up or the run is stopped. */
  signal: AbortSignal;
  waitMs: number;
  keepAlive(): void;
};

/**
 * Holds an agent's reply while its calls wait for approval. Answers and the deadline are decided here, in memory, so
 * that only one of them counts, and so that none depends on the database.
 */
export class ReplyHold implements Hold {
  private expiresAt = 0;
  private keptAliveAt = 0;
  private storing: Promise<boolean> | undefined;
  private isLooking = false;

  constructor(
    private readonly services: Services,
    private readonly request: HeldRequest,
  ) {}

  /** The wait begins with the first call that asks, and later ones get what is left of it. */
  deadline(): number | undefined {
    if (!this.isRecorded()) return undefined;
    this.keptAliveAt ||= Date.now();
    this.expiresAt ||= Date.now() + this.request.waitMs;
    return this.expiresAt;
  }

  async awaitDecision(approvalId: string): Promise<void> {
    const { recording, journal, signal } = this.request;
    recording.takeAnswer = (id, answer) => this.take(id, answer);
    if (this.isWaiting()) await journal.flush();
    while (this.isWaiting()) {
      this.keepAlive();
      this.lookForPostedAnswer(approvalId);
      await nextChange(this.services, recording.run.id);
    }
    await this.storing;
    // Another server took this one for dead, or the database refused the run. Either way nobody can answer it now.
    if (!this.isRecorded()) recording.end(INTERRUPTED);
    const open = openApprovalOf(journal.timeline);
    if (open && !signal.aborted) journal.record(this.timeOut(open));
  }

  private isRecorded(): boolean {
    return this.services.recorder.find(this.request.recording.run.id) !== undefined;
  }

  private isWaiting(): boolean {
    const { journal, signal } = this.request;
    const isOpen = journal.timeline.status === "waiting" && !signal.aborted;
    return isOpen && this.isRecorded() && Date.now() < this.expiresAt;
  }

  private async take(approvalId: string, { approve, answerId }: ApprovalAnswer): Promise<boolean> {
    const { journal, toolbox } = this.request;
    const decision = this.isWaiting() && decisionFor(journal.timeline, toolbox, approvalId, approve);
    if (!decision) return false;
    journal.recordAll(decision.map((event) => ({ ...event, answerId })));
    this.storing = this.store();
    return this.storing;
  }

  /** Writing a decision before it takes effect shows whether another server has ended the run meanwhile. */
  private async store(): Promise<boolean> {
    const { journal, signal } = this.request;
    // It fails only for a run that has been stopped.
    await journal.flush().catch(() => {});
    await this.services.recorder.catchUp();
    return this.isRecorded() && !signal.aborted;
  }

  /** The wait does not wait for this, since the database may hang. */
  private lookForPostedAnswer(approvalId: string): void {
    if (this.isLooking) return;
    this.isLooking = true;
    findPostedAnswer(this.services.db, approvalId)
      .then((answer) => answer && this.take(approvalId, answer))
      // The keeper reports an outage.
      .catch(() => {})
      .finally(() => {
        this.isLooking = false;
      });
  }

  private keepAlive(): void {
    if (Date.now() - this.keptAliveAt < KEEP_ALIVE_MS) return;
    this.keptAliveAt = Date.now();
    this.request.keepAlive();
  }

  private timeOut({
    callId,
    approvalId,
    name,
  }: {
    callId?: string;
    approvalId: string;
    name: string;
  }): NewEvent {
    const { journal, toolbox } = this.request;
    const attempt = latestAttempts(journal.timeline).find(({ proposed }) => proposed.callId === callId);
    const heldBy = attempt && acceptanceOf(attempt)?.heldBy;
    const why = heldBy ? ` The rule '${heldBy.rule}' holds it: ${heldBy.message}` : "";
    const feedback = `The call to '${toolbox.shown(name)}' needs a person's approval, and nobody answered in time, so it was not run.${why}\n\nDo not repeat it or work around it; tell the user.`;
    return { type: "approval-denied", callId, approvalId, feedback, timedOut: true };
  }
}
