import clsx from "clsx";
import type { Ranking, Rejected } from "@/lib/validator/schema.ts";
import { CodeBlock } from "../ui/code-block.tsx";
import { Section } from "../ui/section.tsx";
import { IssueList } from "./issue-list.tsx";
import { ScoreBars } from "./score-bars.tsx";

type RejectionDetailProps = { called: string; rejection: Omit<Rejected, "ok">; ranking: Ranking | undefined };

/** Why a call was rejected, beside the exact text that the model is sent. */
export function RejectionDetail({ called, rejection, ranking }: RejectionDetailProps) {
  const { suggestions, issues, repairs, feedback } = rejection;
  const hasCause = ranking || issues.length + repairs.length > 0;
  return (
    <div className="@container">
      <div className={clsx("grid gap-x-5 gap-y-3", hasCause && "@xl:grid-cols-[5fr_6fr]")}>
        {hasCause && (
          <div className="flex min-w-0 flex-col gap-3">
            {ranking && (
              <Section
                title="Closest tools"
                aside={
                  <span className="text-2xs text-muted">
                    scorer: <code>{ranking.scorer}</code>
                  </span>
                }
                className="gap-0!"
              >
                <ScoreBars
                  called={called}
                  ranking={ranking}
                  suggested={ranking.withheld ? 0 : suggestions.length}
                />
              </Section>
            )}
            <IssueList kind="problems" issues={issues} />
            <IssueList kind="repairs" issues={repairs} />
          </div>
        )}
        <Feedback text={feedback} title={rejection.retryable ? undefined : "Verdict, which ends the run"} />
      </div>
    </div>
  );
}

export function Feedback({ text, title = "Feedback to the model" }: { text: string; title?: string }) {
  return (
    <Section title={title}>
      <CodeBlock text={text} label="the feedback" />
    </Section>
  );
}
