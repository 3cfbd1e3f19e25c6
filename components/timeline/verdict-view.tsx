import type { Judgement } from "@/lib/contract/replies.ts";
import type { Gate } from "@/lib/validator/vocabulary.ts";
import { Badge } from "../ui/badge.tsx";
import { GateStrip } from "./gate-strip.tsx";
import { IssueList } from "./issue-list.tsx";
import { RejectionDetail } from "./rejection-detail.tsx";

type VerdictViewProps = { called: string; judgement: Judgement; gates: Record<Gate, boolean> };

/** The verdict on a call that is not part of a run. */
export function VerdictView({ called, judgement: { verdict, checked, ranking }, gates }: VerdictViewProps) {
  return (
    <section aria-label="Verdict" className="flex flex-col gap-3">
      <div role="status" className="flex flex-wrap gap-1.5">
        <GateStrip verdict={{ ...verdict, checked }} enabled={gates} />
        <Badge tone={verdict.ok ? "ok" : "bad"}>{verdict.ok ? "Accepted" : "Rejected"}</Badge>
      </div>
      {verdict.ok ? (
        <>
          <IssueList kind="repairs" issues={verdict.repairs} />
          <IssueList kind="warnings" issues={verdict.warnings} />
        </>
      ) : (
        <RejectionDetail called={called} rejection={verdict} ranking={ranking} />
      )}
    </section>
  );
}
