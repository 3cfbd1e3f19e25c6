import { ArrowLeft, ChevronLeft, ChevronRight, CopyPlus, Download } from "lucide-react";
import { plural } from "@/lib/base/text.ts";
import { METRIC_NAMES, type MetricName } from "@/lib/compare/metrics.ts";
import { writePrompts } from "@/lib/compare/read-prompts.ts";
import type { Batch } from "@/lib/contract/batches.ts";
import { apiUrl } from "../data/api.ts";
import { writeStored } from "../data/use-stored-state.ts";
import { setUrlState, useUrlState } from "../data/use-url-state.ts";
import { Badge } from "../ui/badge.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { formatMoment } from "../ui/format.ts";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { type BatchDraft, batchDraftKey } from "./batch-form.tsx";
import { BatchConditions } from "./conditions.tsx";
import { Contrasts } from "./contrasts.tsx";
import { FigureChart } from "./figure-chart.tsx";
import { BatchProgress } from "./progress.tsx";
import { PromptTable } from "./prompt-table.tsx";
import { setupOf } from "./setup.ts";
import { describeEffects } from "./setup-fields.tsx";
import { useShownRows } from "./shown-rows.ts";
import { SideBySide } from "./side-by-side.tsx";
import { showBatch } from "./use-batches.ts";

export function BatchResults({ batch, error }: { batch: Batch; error: Error | null }) {
  const row = Number(useUrlState("row")) - 1;
  const { prompts, columns } = batch;
  // With injected faults, first-try validity is low by construction, so it is shown last.
  const isForced = (metric: MetricName): boolean => metric === "firstTryValid" && batch.faults.length > 0;
  const metrics = METRIC_NAMES.toSorted((one, other) => Number(isForced(one)) - Number(isForced(other)));
  const download = (table: "runs" | "summary"): void =>
    location.assign(apiUrl("GET", "/api/batches/{id}/csv", { params: { id: batch.id }, query: { table } }));

  function reuse(): void {
    const draft: BatchDraft = { ...setupOf(batch), text: writePrompts(prompts) };
    writeStored("local", batchDraftKey(batch.workspaceId), draft);
    showBatch("batch");
  }

  return (
    <>
      {prompts[row] && <OpenRow batch={batch} row={row} />}
      <div hidden={row in prompts} className="mx-auto flex w-full max-w-[100rem] flex-col gap-5 p-4 sm:p-6">
        <header className="flex flex-col gap-2">
          <div className="flex flex-wrap items-center gap-2">
            <h2 className="mr-auto text-[1.0625rem] font-semibold tracking-tight">
              {plural(prompts.length, "prompt")} in {plural(columns.length, "column")}
              <span className="text-sm font-normal text-muted"> · {formatMoment(batch.createdAt)}</span>
            </h2>
            <Button small icon={CopyPlus} onClick={reuse}>
              Edit as a new batch
            </Button>
            <Menu
              align="end"
              trigger={
                <Button small icon={Download}>
                  Export CSV
                </Button>
              }
            >
              <MenuItem onSelect={() => download("runs")}>Every run</MenuItem>
              <MenuItem onSelect={() => download("summary")}>The figures</MenuItem>
            </Menu>
          </div>
          <BatchConditions {...batch}>
            {columns.some(({ summary }) => summary.mocked > 0) && <Badge tone="warn">Mocked results</Badge>}
          </BatchConditions>
          <p className="text-xs text-muted">
            {columns.some(({ model }) => model.provider === "simulated") &&
              "The simulated model's figures say nothing about a real model. "}
            {batch.faults.length > 0 &&
              "The mistakes were injected, so this is not how often a model makes them. "}
            {describeEffects(batch)} Lines are 95% intervals. Choose a figure to list its runs.
          </p>
          <BatchProgress batch={batch} />
          <ErrorNotice error={error} />
        </header>
        <div className="grid gap-2 md:grid-cols-2 xl:grid-cols-3">
          {metrics.map((metric) => (
            <FigureChart key={metric} batch={batch} metric={metric} isForced={isForced(metric)} />
          ))}
          <Contrasts batch={batch} />
        </div>
        <PromptTable batch={batch} />
      </div>
    </>
  );
}

function OpenRow({ batch, row }: { batch: Batch; row: number }) {
  const { rows } = useShownRows(batch);
  const at = rows.indexOf(row);
  const stepTo = (next: number | undefined) => ({
    disabled: next === undefined,
    onClick: () => setUrlState({ row: String((next ?? row) + 1), at: null }),
  });
  return (
    <div className="flex flex-col gap-3 p-4">
      <div className="flex items-center gap-1">
        <Button autoFocus small icon={ArrowLeft} onClick={() => setUrlState({ row: null, at: null }, "push")}>
          All results
        </Button>
        <span className="ml-auto text-xs text-muted">
          Prompt {row + 1} of {batch.prompts.length}
        </span>
        <IconButton icon={ChevronLeft} label="Previous prompt" {...stepTo(rows[at - 1])} />
        <IconButton icon={ChevronRight} label="Next prompt" {...stepTo(rows[at + 1])} />
      </div>
      <SideBySide key={row} batch={batch} row={row} />
    </div>
  );
}
