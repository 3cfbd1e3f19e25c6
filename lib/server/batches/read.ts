import { contrast } from "../../compare/contrast.ts";
import { summarize } from "../../compare/summarize.ts";
import type { Batch, BatchListing } from "../../contract/batches.ts";
import { readCells } from "../../store/batch-cells.ts";
import { findBatch, listBatches, readBatchPart } from "../../store/batches.ts";
import { download } from "../download.ts";
import { notFound } from "../errors.ts";
import type { Services } from "../services.ts";
import { exportBatchCsv } from "./csv.ts";

export async function getBatches(
  { db }: Services,
  workspaceId: string,
): Promise<{ batches: BatchListing[] }> {
  return { batches: await listBatches(db, workspaceId) };
}

export async function getBatch({ db }: Services, id: string): Promise<Batch> {
  const state = (await findBatch(db, id)) ?? notFound("batch", id);
  const plan = (await readBatchPart(db, id, "plan")) ?? notFound("batch", id);
  const flat = await readCells(db, id);
  const width = plan.columns.length;
  const cells = plan.prompts.map((_, row) => flat.slice(row * width, (row + 1) * width));
  const scoresOf = (column: number) => cells.map((row) => row[column]?.score ?? null);
  const places = [...plan.columns.keys()];
  return {
    ...state,
    ...plan,
    progress: { done: flat.filter(({ score }) => score).length, total: flat.length },
    columns: plan.columns.map((column, at) => ({
      ...column,
      summary: summarize(scoresOf(at).filter((score) => score !== null)),
    })),
    contrasts: places.flatMap((first) =>
      places
        .slice(first + 1)
        .map((second) => ({ first, second, ...contrast(scoresOf(first), scoresOf(second)) })),
    ),
    cells,
  };
}

export async function getBatchCsv(
  services: Services,
  id: string,
  table: "runs" | "summary",
): Promise<Response> {
  const batch = await getBatch(services, id);
  return download(exportBatchCsv(batch, table), "text/csv", `${batch.id}-${table}.csv`);
}
