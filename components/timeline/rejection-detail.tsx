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
                aside={<code className="text-2xs text-muted">{ranking.scorer}</code>}
                className="gap-0!"
              >
                <ScoreBars called={called} ranking={ranking} suggested={suggestions.length} />
              </Section>
            )}
            <IssueList kind="problems" issues={issues} />
            <IssueList kind="repairs" issues={repairs} />
          </div>
        )}
        <Feedback text={feedback} />
      </div>
    </div>
  );
}

export function Feedback({ text }: { text: string }) {
  return (
    <Section title="Feedback to the model">
      <CodeBlock text={text} label="the feedback" />
    </Section>
  );
}
