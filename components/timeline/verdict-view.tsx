import type { Trial } from "@/lib/contract/catalog.ts";
import { asksApproval } from "@/lib/events/findings.ts";
import type { Gate } from "@/lib/validator/vocabulary.ts";
import { Badge } from "../ui/badge.tsx";
import { GateStrip } from "./gate-strip.tsx";
import { IssueList } from "./issue-list.tsx";
import { ReferenceList } from "./reference-list.tsx";
import { RejectionDetail } from "./rejection-detail.tsx";
import type { CallSite } from "./row-props.ts";
import { RuleNote } from "./rule-note.tsx";

type VerdictViewProps = {
  called: string;
  judgement: Trial["judgement"];
  gates: Record<Gate, boolean>;
  site?: CallSite;
};

/** The verdict on a call that is not part of a run. */
export function VerdictView({ called, judgement, gates, site }: VerdictViewProps) {
  const { verdict, ranking, references, invented, heldBy } = judgement;
  const workspaceId = site?.run.workspaceId;
  return (
    <section aria-label="Verdict" className="@container flex flex-col gap-3">
      <div role="status" className="flex flex-wrap gap-1.5">
        <GateStrip verdict={{ ...judgement, ...verdict }} enabled={gates} />
        {!verdict.ok && asksApproval(verdict) ? (
          <Badge tone="accent">Needs approval</Badge>
        ) : (
          <Badge tone={verdict.ok ? "ok" : "bad"}>{verdict.ok ? "Accepted" : "Rejected"}</Badge>
        )}
      </div>
      <ReferenceList references={references} site={site} />
      {verdict.ok ? (
        <>
          {heldBy && <RuleNote {...heldBy} asks workspaceId={workspaceId} />}
          <IssueList kind="repairs" issues={verdict.repairs} />
          <IssueList kind="warnings" issues={verdict.warnings} />
        </>
      ) : (
        <RejectionDetail
          called={called}
          rejection={{ ...verdict, invented }}
          ranking={ranking}
          workspaceId={workspaceId}
        />
      )}
    </section>
  );
}
