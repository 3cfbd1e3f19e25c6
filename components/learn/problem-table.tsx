import { kindOfProblem } from "@/lib/insights/findings.ts";
import type { Problem } from "@/lib/insights/schema.ts";

/** A log's problems in brief, largest first. */
export function ProblemTable({ problems }: { problems: readonly Problem[] }) {
  return (
    <table className="w-full border-y text-left">
      <thead className="text-xs text-muted">
        <tr className="*:py-2 *:font-medium">
          <th>Problem</th>
          <th className="text-right">Calls</th>
        </tr>
      </thead>
      <tbody>
        {problems.map((problem) => (
          <tr key={problem.id} className="border-t *:py-2">
            <td>
              <code className="inline-block w-36 font-semibold">{problem.tool}</code>{" "}
              <span className={problem.gate ? "text-muted max-sm:block" : "text-bad max-sm:block"}>
                {kindOfProblem(problem)}
              </span>
            </td>
            <td className="pl-3 text-right font-mono">{problem.calls}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
