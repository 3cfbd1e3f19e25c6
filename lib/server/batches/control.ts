import type { BatchState, ResumeBatchRequest } from "../../contract/batches.ts";
import { hasEnded } from "../../events/vocabulary.ts";
import { claimedCells, releaseCell } from "../../store/batch-cells.ts";
import { findBatch, markCancelled, readBatchPart, removeBatch, reopenBatch } from "../../store/batches.ts";
import { ApiError, notFound } from "../errors.ts";
import { stopRun } from "../runs/steer.ts";
import type { Services } from "../services.ts";
import { keysUntil } from "./runner.ts";

type Status = Pick<BatchState, "status">;

/** Stops the runs under way and keeps every score so far. Cancelling a completed batch changes nothing. */
export async function cancelBatch(services: Services, id: string): Promise<Status> {
  const { db } = services;
  await markCancelled(db, id);
  for (const cell of await claimedCells(db, id)) {
    if (cell.runId && cell.runStatus && !hasEnded(cell.runStatus)) await stopRun(services, cell.runId);
    await releaseCell(db, cell, cell.runId);
  }
  return { status: ((await findBatch(db, id)) ?? notFound("batch", id)).status };
}

/** Runs the rest of a batch, and repeats the runs that were cut short or whose provider failed. */
export async function resumeBatch(
  services: Services,
  id: string,
  { apiKeys }: ResumeBatchRequest,
): Promise<Status> {
  const { columns } = (await readBatchPart(services.db, id, "plan")) ?? notFound("batch", id);
  const keys = columns.map(({ typedKey, label }, at) => {
    if (!typedKey) return undefined;
    const key = apiKeys[at];
    if (key) return key;
    throw new ApiError(
      "key-required",
      `The key for '${label}' was not stored. Send it as \`apiKeys[${at}]\`.`,
    );
  });
  await services.batches.takeUp(id, keys, () => reopenBatch(services.db, id, keysUntil(services)));
  return { status: "running" };
}

/** The batch's runs are kept. */
export async function deleteBatch(services: Services, id: string): Promise<{ id: string }> {
  await cancelBatch(services, id);
  await removeBatch(services.db, id);
  return { id };
}
