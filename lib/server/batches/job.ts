import { faultFor, type Plan, placeOf } from "../../compare/plan.ts";
import type { BatchState } from "../../contract/batches.ts";
import { timelineOf } from "../../events/timeline.ts";
import { hasEnded } from "../../events/vocabulary.ts";
import {
  attachRun,
  type Claim,
  type ClaimedCell,
  claimCell,
  claimedCells,
  releaseCell,
  scoreCell,
} from "../../store/batch-cells.ts";
import { completeIfDone, readBatchPart } from "../../store/batches.ts";
import { readEvents } from "../../store/event-rows.ts";
import type { RunConfig } from "../../workspace/schema.ts";
import { isApiError } from "../errors.ts";
import { startRunUnder } from "../runs/start.ts";
import { answerApproval, stopRun } from "../runs/steer.ts";
import type { BatchKeys, Services } from "../services.ts";
import { type RunScorer, scorerFor } from "./scorer.ts";

export async function openJob(services: Services, batch: BatchState): Promise<Job | undefined> {
  const plan = await readBatchPart(services.db, batch.id, "plan");
  const config = await readBatchPart(services.db, batch.id, "config");
  if (!plan || !config) return undefined;
  // The simulated model streams slowly for a viewer's sake. Nobody watches a batch of several prompts.
  const unpaced = { ...services, settings: { ...services.settings, simulatedPaceMs: 0 } };
  return new Job(plan.prompts.length > 1 ? unpaced : services, batch, plan, config);
}

/** One server's work on one batch. It holds nothing that another could not read from the database. */
export class Job {
  readonly needsKeys: boolean;
  private readonly scorers: RunScorer[];
  private readonly watched = new Map<string, () => void>();

  constructor(
    private readonly services: Services,
    private readonly batch: BatchState,
    private readonly plan: Plan,
    private readonly config: RunConfig,
  ) {
    this.needsKeys = plan.columns.some(({ typedKey }) => typedKey);
    this.scorers = plan.columns.map((column) => scorerFor(config, column));
  }

  /** Scores the runs that have ended, answers waiting approvals, and starts new runs up to the concurrency limit. */
  async advance(keys: BatchKeys): Promise<void> {
    const { db, clock } = this.services;
    const { id } = this.batch;
    for (const cell of await claimedCells(db, id)) await this.checkOn(cell, keys);
    for (;;) {
      const claim = await claimCell(db, id, this.plan.concurrency, clock.now());
      if (!claim) break;
      await this.start(claim, keys);
    }
    await completeIfDone(db, id);
  }

  unwatchAll(): void {
    for (const unwatch of this.watched.values()) unwatch();
    this.watched.clear();
  }

  private async checkOn(cell: ClaimedCell, keys: BatchKeys): Promise<void> {
    const { db, clock } = this.services;
    const { runId, runStatus } = cell;
    const { prompt, column } = placeOf(this.plan, cell.position);
    if (!runId || !runStatus) return cell.until < clock.now() ? releaseCell(db, cell, runId) : undefined;
    if (runStatus === "waiting") return this.answer(runId, keys[column]);
    if (!hasEnded(runStatus)) return;

    this.watched.get(runId)?.();
    this.watched.delete(runId);
    const timeline = timelineOf(await readEvents(db, runId));
    const score = this.scorers[column]?.(timeline, this.plan.prompts[prompt]?.expected ?? []);
    // An interrupted run starts afresh, unless that could repeat a real effect.
    const isRepeatable = runStatus === "interrupted" && !this.plan.realMcp;
    await (score && !isRepeatable ? scoreCell(db, cell, score) : releaseCell(db, cell, runId));
  }

  private async answer(runId: string, apiKey: string | undefined): Promise<void> {
    const last = (await readEvents(this.services.db, runId)).at(-1);
    if (last?.type !== "approval-requested") return;
    const approve = this.plan.approvals === "approve";
    await answerApproval(this.services, runId, last.approvalId, { approve, apiKey }).catch((error) => {
      // Another server was first.
      if (!(isApiError(error) && error.code === "not-waiting")) throw error;
    });
  }

  private async start(claim: Claim, keys: BatchKeys): Promise<void> {
    const { services, plan } = this;
    const place = placeOf(plan, claim.position);
    const [row, column] = [plan.prompts[place.prompt], plan.columns[place.column]];
    if (!row || !column) throw new Error(`The plan has no cell ${claim.position}`);
    let runId: string | undefined;
    try {
      const config = { ...this.config, policy: column.policy };
      const { id } = await startRunUnder(services, config, {
        workspaceId: this.batch.workspaceId,
        prompt: row.prompt,
        mode: "chat",
        model: { ...column.model, apiKey: keys[place.column] },
        fault: faultFor(plan, place.prompt),
      });
      if (await attachRun(services.db, claim, id)) runId = id;
      else await stopRun(services, id);
    } finally {
      if (!runId) await releaseCell(services.db, claim, null);
    }
    if (!runId) return;
    const wake = (): void => services.batches.wake();
    this.watched.set(runId, services.keeper.watch(runId, wake));
    // It may have ended before it was watched.
    wake();
  }
}
