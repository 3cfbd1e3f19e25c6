import { CircleX } from "lucide-react";
import { useState } from "react";
import { formatCount } from "@/lib/base/text.ts";
import { fullName } from "@/lib/modes/workflow/check/names.ts";
import type { WorkflowReport } from "@/lib/modes/workflow/check/schema.ts";
import { ScoreBars } from "../../timeline/score-bars.tsx";
import { Button } from "../../ui/button.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import { Section } from "../../ui/section.tsx";

const FIRST_SHOWN = 20;

/** Each error once. An invented tool opens to the scores behind its suggestions. */
export function ProblemList({
  title,
  report: { problems, nodes },
}: {
  title: string;
  report: WorkflowReport;
}) {
  const [isWhole, setWhole] = useState(false);
  const distinct = [...new Map(problems.map((problem) => [problem.message, problem])).values()];
  const shown = isWhole ? distinct : distinct.slice(0, FIRST_SHOWN);
  if (distinct.length === 0) return null;
  return (
    <Section title={title}>
      <ul aria-label={title} className="flex flex-col gap-1.5">
        {shown.map(({ message, node = -1, ranking, suggestions = [] }) => (
          <li key={message} className="flex gap-2">
            <CircleX aria-hidden className="mt-[3px] text-bad" />
            <div className="min-w-0 flex-1 wrap-anywhere">
              {message}
              {ranking && nodes[node] && (
                <Disclosure summary={`Closest ${nodes[node].kind}s`}>
                  <ScoreBars
                    called={fullName(nodes[node])}
                    ranking={ranking}
                    suggested={suggestions.length}
                  />
                </Disclosure>
              )}
            </div>
          </li>
        ))}
      </ul>
      {shown.length < distinct.length && (
        <Button small className="self-start" onClick={() => setWhole(true)}>
          Show all {formatCount(distinct.length)} errors
        </Button>
      )}
    </Section>
  );
}
