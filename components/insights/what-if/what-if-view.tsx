import { Trash2, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { sum } from "@/lib/base/collections.ts";
import { plural } from "@/lib/base/text.ts";
import type { Insights } from "@/lib/insights/schema.ts";
import { useUrlState } from "../../data/use-url-state.ts";
import { Button } from "../../ui/button.tsx";
import { ConflictNotice } from "../../ui/conflict.tsx";
import { Notice } from "../../ui/notice.tsx";
import { openView } from "../place.ts";
import type { ProposalsQuery } from "../queries.ts";
import { ChangeList } from "./change-list.tsx";
import { DraftEditors } from "./draft-editors.tsx";
import { ProposalCard, ProposalsStatus } from "./proposal-card.tsx";
import { ReplayCard } from "./replay-card.tsx";
import { RuleDialog } from "./rule-dialog.tsx";
import { ToolDialog } from "./tool-dialog.tsx";
import type { WhatIf } from "./use-what-if.ts";

const CARD = "flex flex-col gap-3 rounded-xl border bg-surface p-4";

/** `all` is unfiltered: replayed over some calls only, such as the failed ones, a draft would hide its cost. */
type Props = { whatIf: WhatIf; all: Insights; proposals: ProposalsQuery; label: ReactNode };

export default function WhatIfView({ whatIf, all, proposals, label }: Props) {
  const { changes, conflicts, applying, saved } = whatIf;
  const edited = useUrlState("edit");
  const offered = proposals.data ?? [];
  const isSettled = conflicts.length === 0;
  const isLocked = !isSettled || applying.isPending;
  const [discarded, setDiscarded] = useState<WhatIf["drafted"]>();
  function discard(): void {
    setDiscarded(whatIf.drafted);
    whatIf.discard();
  }

  return (
    <>
      {applying.isSuccess && (
        <Notice
          tone="ok"
          action={
            <Button small className="text-ink" onClick={() => openView("overview")}>
              See the overview
            </Button>
          }
        >
          Applied to {saved.name}. The Playground and the proxy use it from their next call.
        </Notice>
      )}
      <ConflictNotice conflicts={conflicts} onChoose={whatIf.choose} />
      <fieldset
        disabled={isLocked}
        className="grid min-w-0 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_21rem]"
      >
        <div className="flex min-w-0 flex-col gap-4">
          {changes.length > 0 && isSettled && <ReplayCard whatIf={whatIf} calls={all.calls} label={label} />}
          <section aria-label="Draft" className={CARD}>
            <div className="flex items-center justify-between gap-3">
              <h2 className="font-semibold">
                {changes.length > 0
                  ? `Draft: ${plural(sum(changes.map(({ kind, details }) => (kind === "policy" ? details.length : 1))), "change")}, not applied`
                  : "Try a change before you make it"}
              </h2>
              {changes.length > 0 && (
                <Button small icon={Trash2} className="-my-1" onClick={discard}>
                  Discard
                </Button>
              )}
              {changes.length === 0 && discarded?.revision === saved.revision && (
                <Button small icon={Undo2} className="-my-1" onClick={() => whatIf.setDrafted(discarded)}>
                  Bring the draft back
                </Button>
              )}
            </div>
            {changes.length > 0 ? (
              <ChangeList whatIf={whatIf} />
            ) : (
              <p className="-mt-1.5 max-w-2xl text-muted">
                Change a tool's schema, a rule or the policy, or start from a proposal. That makes a draft,
                which you replay over the {plural(all.calls, "stored call")} to see what it would have caught,
                and what it would have blocked. No tool is run, and nothing changes until you apply it.
              </p>
            )}
          </section>
          {all.problems.length > 0 && (
            <section aria-label="Proposals" className={CARD}>
              <div className="flex flex-wrap items-baseline justify-between gap-x-3 gap-y-1">
                <h2 className="font-semibold">Proposals</h2>
                <ProposalsStatus proposals={proposals} />
              </div>
              {offered.map((proposal) => (
                <ProposalCard key={proposal.id} proposal={proposal} whatIf={whatIf} />
              ))}
              {offered.length > 1 && !offered.every(whatIf.holds) && (
                <Button className="self-end" onClick={() => whatIf.tryOut(offered)}>
                  Try all {offered.length} together
                </Button>
              )}
            </section>
          )}
        </div>
        <DraftEditors whatIf={whatIf} all={all} />
      </fieldset>
      {isSettled && edited && <ToolDialog key={edited} name={edited} whatIf={whatIf} />}
      {isSettled && <RuleDialog whatIf={whatIf} />}
    </>
  );
}
