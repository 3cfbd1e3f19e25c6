import { METRIC_NAMES, METRICS } from "../../compare/metrics.ts";
import { type Column, faultFor } from "../../compare/plan.ts";
import type { Batch } from "../../contract/batches.ts";
import { csvFile } from "../../formats/write-csv.ts";

type Row = Record<string, string | number | boolean | null | undefined>;

/** One row for each run, or for each column and metric. Every row says what was simulated or injected. */
export function exportBatchCsv(batch: Batch, table: "runs" | "summary"): string {
  return csvFile(table === "runs" ? runRows(batch) : summaryRows(batch));
}

function aboutColumn({ label, model }: Column): Row {
  return { column: label, model: "id" in model ? model.id : model.provider, simulated: !("id" in model) };
}

function runRows(batch: Batch): Row[] {
  return batch.prompts.flatMap(({ prompt, expected }, row) =>
    batch.columns.map((column, at) => {
      const { runId, score } = batch.cells[row]?.[at] ?? {};
      const counted = score?.apart ? undefined : score;
      return {
        prompt,
        expected: expected.join("; "),
        ...aboutColumn(column),
        fault: faultFor(batch, row)?.kind ?? "none",
        fault_injected: score?.injected,
        mocked_results: score?.mocked,
        counted: score ? (score.apart ? `apart: ${score.apart}` : "yes") : "not run",
        first_try_valid: counted?.firstTryValid,
        recovered: counted?.recovered,
        expected_tool_reached: counted?.reachedExpected,
        wrong_tool_executed: counted?.wrongTool,
        invalid_call_executed: counted?.invalidRan,
        retries: counted?.retries,
        tokens: counted?.tokens,
        tokens_estimated: counted?.tokensEstimated,
        time_ms: counted?.ms,
        called: score?.called.join("; "),
        executed: score?.ran.join("; "),
        run_id: runId,
      };
    }),
  );
}

function summaryRows(batch: Batch): Row[] {
  const rounded = (value: number | null) => value && Number(value.toFixed(4));
  return batch.columns.flatMap(({ summary, ...column }) =>
    METRIC_NAMES.map((name) => {
      const { value, low, high, hits, n, definition } = summary.metrics[name];
      return {
        ...aboutColumn(column),
        injected_faults: batch.faults.map(({ kind }) => kind).join("; ") || "none",
        metric: name === "ms" ? "Time (ms)" : METRICS[name].label,
        value: rounded(value),
        low_95: rounded(low),
        high_95: rounded(high),
        hits,
        n,
        prompts: batch.prompts.length,
        runs_injected: summary.injected,
        runs_mocked: summary.mocked,
        runs_without_call: summary.noCall,
        provider_failures: summary.apart.provider,
        unfinished: summary.apart.unfinished,
        tokens_estimated: summary.tokensEstimated,
        approvals: batch.approvals,
        definition,
      };
    }),
  );
}
