import clsx from "clsx";
import type { ComponentProps } from "react";
import { asksApproval } from "@/lib/events/findings.ts";
import type { InventedValue, Ranking, Rejected } from "@/lib/validator/schema.ts";
import { CodeBlock } from "../ui/code-block.tsx";
import { Disclosure } from "../ui/disclosure.tsx";
import { Section } from "../ui/section.tsx";
import { InventedValues } from "./invented-values.tsx";
import { IssueList } from "./issue-list.tsx";
import { RuleNote } from "./rule-note.tsx";
import { ScoreBars } from "./score-bars.tsx";

type RejectionDetailProps = {
  called: string;
  rejection: Omit<Rejected, "ok"> & { invented?: InventedValue[] };
  ranking: Ranking | undefined;
  workspaceId?: string;
};

/** Why a call was rejected, beside the exact text that the model is sent. */
export function RejectionDetail({ called, rejection, ranking, workspaceId }: RejectionDetailProps) {
  const { suggestions, issues, repairs, feedback, invented } = rejection;
  const hasCause = ranking || issues.length + repairs.length > 0;
  const unusual = rejection.retryable ? undefined : "Verdict, which ends the run";
  const sent = (
    <Feedback
      text={feedback}
      title={asksApproval(rejection) ? "Feedback, if nobody can be asked" : unusual}
    />
  );
  const findings = (
    <>
      {rejection.rule !== undefined || invented ? (
        <ValuesOrRule rejection={rejection} workspaceId={workspaceId} />
      ) : (
        <IssueList kind="problems" issues={issues} />
      )}
      <IssueList kind="repairs" issues={repairs} />
    </>
  );
  if (ranking?.withheld) {
    return (
      <div className="flex min-w-0 flex-col gap-2">
        {sent}
        {findings}
        <Disclosure summary="Scores, which the model was not sent">
          <ClosestTools called={called} ranking={ranking} suggested={0} />
        </Disclosure>
      </div>
    );
  }
  return (
    <div className="@container">
      <div className={clsx("grid gap-x-5 gap-y-3", hasCause && "@lg:grid-cols-[5fr_6fr]")}>
        {hasCause && (
          // In one column, a chart on top would push the feedback out of sight.
          <div className={clsx("flex min-w-0 flex-col gap-3", (ranking || invented) && "@max-lg:order-last")}>
            {ranking && <ClosestTools called={called} ranking={ranking} suggested={suggestions.length} />}
            {findings}
          </div>
        )}
        {sent}
      </div>
    </div>
  );
}

/** What the `values` or the `rules` gate found, or nothing for a rejection at another gate. */
export function ValuesOrRule({
  rejection,
  workspaceId,
}: Pick<RejectionDetailProps, "rejection" | "workspaceId">) {
  const { invented, rule, issues, feedback } = rejection;
  if (invented) return <InventedValues invented={invented} feedback={feedback} />;
  if (rule === undefined) return null;
  return (
    <RuleNote
      rule={rule}
      message={issues[0]?.message}
      asks={asksApproval(rejection)}
      workspaceId={workspaceId}
    />
  );
}

function ClosestTools(props: ComponentProps<typeof ScoreBars>) {
  const scorer = (
    <span className="text-2xs text-muted">
      scorer: <code>{props.ranking.scorer}</code>
    </span>
  );
  return (
    <Section title="Closest tools" aside={scorer} className="gap-0!">
      <ScoreBars {...props} />
    </Section>
  );
}

export function Feedback({ text, title = "Feedback to the model" }: { text: string; title?: string }) {
  return (
    <Section title={title}>
      <CodeBlock text={text} label="the feedback" />
    </Section>
  );
}
