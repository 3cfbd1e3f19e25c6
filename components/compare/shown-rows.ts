import { METRIC_NAMES, METRICS, type MetricName } from "@/lib/compare/metrics.ts";
import type { Batch } from "@/lib/contract/batches.ts";
import { useUrlState } from "../data/use-url-state.ts";

export type ChosenFigure = { metric: MetricName; column: number };

export const figureKey = ({ metric, column }: ChosenFigure): string => `${metric}-${column + 1}`;

/** The prompts behind the figure that the URL names, the worst first. With no figure, all of them. */
export function useShownRows({ cells, columns }: Batch): { figure?: ChosenFigure; rows: number[] } {
  const [name, place] = useUrlState("figure")?.split("-") ?? [];
  const metric = METRIC_NAMES.find((each) => each === name);
  const column = Number(place) - 1;
  if (!metric || !columns[column]) return { rows: [...cells.keys()] };
  const direction = METRICS[metric].better === "higher" ? 1 : -1;
  const counted = cells.flatMap((cellsOfRow, row) => {
    const score = cellsOfRow[column]?.score;
    return score && !score.apart && score[metric] !== null ? { row, value: Number(score[metric]) } : [];
  });
  counted.sort((first, second) => direction * (first.value - second.value));
  return { figure: { metric, column }, rows: counted.map(({ row }) => row) };
}
