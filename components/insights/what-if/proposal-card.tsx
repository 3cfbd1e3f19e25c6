import { ArrowRight, Lightbulb } from "lucide-react";
import { plural } from "@/lib/base/text.ts";
import { describeTrial } from "@/lib/insights/findings.ts";
import type { Proposal } from "@/lib/insights/schema.ts";
import { Button } from "../../ui/button.tsx";
import { InlineCode } from "../../ui/inline-code.tsx";
import { ErrorNotice } from "../../ui/notice.tsx";
import { Spinner } from "../../ui/spinner.tsx";
import { openView, useView } from "../place.ts";
import type { ProposalsQuery } from "../queries.ts";
import type { WhatIf } from "./use-what-if.ts";

/** A change that the log supports, with what it would have caught and blocked. */
export function ProposalCard({ proposal, whatIf }: { proposal: Proposal; whatIf: WhatIf }) {
  const isHeld = whatIf.holds(proposal);
  const isInWhatIf = useView() === "what-if";
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-2 rounded-lg border border-accent/25 bg-accent-soft px-3 py-2">
      <div className="flex min-w-0 flex-1 basis-64 gap-2.5">
        <Lightbulb aria-hidden className="mt-[3px] text-accent" />
        <div className="min-w-0 wrap-anywhere">
          <p className="font-medium [&_code]:text-xs">
            <span className="sr-only">Proposal: </span>
            <InlineCode text={proposal.title} />
          </p>
          <p className="text-xs text-muted">{describeTrial(proposal)}</p>
        </div>
      </div>
      {isHeld ? (
        <Button small className="ml-auto" disabled={isInWhatIf} onClick={() => openView("what-if")}>
          In the draft
        </Button>
      ) : (
        <Button small variant="primary" className="ml-auto" onClick={() => whatIf.tryOut([proposal])}>
          {whatIf.changes.length > 0 ? "Add to the draft" : "Try as a draft"}
          <ArrowRight aria-hidden />
        </Button>
      )}
    </div>
  );
}

export function ProposalsStatus({ proposals: { data, error, refetch } }: { proposals: ProposalsQuery }) {
  if (error) {
    const retry = (
      <Button small onClick={() => refetch()}>
        Look for proposals again
      </Button>
    );
    return <ErrorNotice error={error} action={retry} className="w-full" />;
  }
  return (
    <p role="status" className="flex items-center gap-1.5 text-xs text-muted">
      {!data && <Spinner />}
      {!data && "Looking for changes that would have helped…"}
      {data?.length === 0 && "No proposal: the calls do not clearly support a change"}
      {data &&
        data.length > 0 &&
        `${plural(data.length, "proposal")}, mined from these calls without a model`}
    </p>
  );
}
