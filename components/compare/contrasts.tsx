import type { Batch } from "@/lib/contract/batches.ts";
import { setUrlState, useUrlState } from "../data/use-url-state.ts";
import { Select } from "../ui/field.tsx";
import { columnName, FigureCard } from "./figure-chart.tsx";

const NOTE =
  "Prompts on which only one of two columns reached an expected tool. A p above 0.05 (McNemar's exact test) may well be chance.";

/** Whether a column does better than another on the same prompts. */
export function Contrasts({ batch }: { batch: Batch }) {
  const named = Number(useUrlState("against")) - 1;
  const base = batch.columns[named] ? named : 0;
  if (batch.contrasts.length === 0) return null;
  const rows = batch.contrasts.flatMap(({ first, second, onlyFirst, onlySecond, n, p }) => {
    if (first === base) return { column: second, better: onlySecond, worse: onlyFirst, n, p };
    return second === base ? { column: first, better: onlyFirst, worse: onlySecond, n, p } : [];
  });
  return (
    <FigureCard batch={batch} title="Is the difference real?" note={NOTE}>
      <Select
        aria-label="Baseline"
        value={base + 1}
        onChange={({ target }) => setUrlState({ against: target.value })}
      >
        {batch.columns.map(({ label }, at) => (
          <option key={label} value={at + 1}>
            Against {columnName(batch, at)}
          </option>
        ))}
      </Select>
      <table className="w-full text-right text-xs tabular-nums [&_td]:py-0.5 [&_td]:pl-2 [&_td]:whitespace-nowrap">
        <thead className="text-muted [&_th]:font-normal">
          <tr>
            <th className="text-left">Column</th>
            <th>Better</th>
            <th>Worse</th>
            <th>Of</th>
            <th>p</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ column, better, worse, n, p }) => (
            <tr key={column}>
              <th className="text-left font-normal">{columnName(batch, column)}</th>
              <td>{better}</td>
              <td>{worse}</td>
              <td>{n}</td>
              <td className={p < 0.05 ? "font-semibold" : "text-muted"}>
                {n === 0 ? "–" : p < 0.001 ? "< 0.001" : p.toFixed(3)}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </FigureCard>
  );
}
