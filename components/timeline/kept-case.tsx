import { BookmarkCheck, Check } from "lucide-react";
import { useEffect } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { subjectOf } from "@/lib/workspace/case-subject.ts";
import { proposalOf, type StoredCase } from "@/lib/workspace/cases.ts";
import { AliasAction } from "../cases/alias-action.tsx";
import { shownLabel, whyProposed } from "../cases/case-text.ts";
import { useAlias } from "../cases/use-alias.ts";
import { useAddCases, useChangeCases } from "../data/cases.ts";
import { hrefIn } from "../data/current-workspace.ts";
import { useWorkspace } from "../data/workspaces.ts";
import { Button, ButtonLink } from "../ui/button.tsx";
import { ErrorNotice } from "../ui/notice.tsx";

type KeptCaseProps = {
  workspaceId: string;
  kept: StoredCase;
  /** The label that the retry in this run proposes. */
  proposed: StoredCase["proposed"];
};

/** What can be done with a rejection once it is a case. */
export default function KeptCase({ workspaceId, kept, proposed }: KeptCaseProps) {
  const workspace = useWorkspace(workspaceId).data;
  const change = useChangeCases(workspaceId);
  const { mutate: add } = useAddCases(workspaceId);
  const { id, expected } = kept;
  const subject = subjectOf(kept);
  const exists = (name: string) =>
    subject === "values" || workspace?.tools.some((tool) => tool.name === name);
  const offer = [{ proposed }, kept].map(proposalOf).find((label) => label?.every(exists));

  // A case that was kept while its run went on gets the proposal once the retry has succeeded.
  useEffect(() => {
    if (proposed && !kept.proposed && !kept.expected) add({ cases: [{ ...kept, proposed }] });
  }, [add, kept, proposed]);

  return (
    <>
      <span role="status" className="flex min-w-0 items-center gap-1.5 text-xs text-muted">
        <BookmarkCheck aria-hidden className="text-ok" />
        <span className="truncate">
          Kept as a case
          {expected && (
            <>
              , labelled <code className="text-ink">{shownLabel(expected, subject)}</code>
            </>
          )}
        </span>
      </span>
      {!expected && offer && (
        <Button
          small
          icon={Check}
          title={whyProposed(offer, subject)}
          className="max-w-full"
          busy={change.isPending}
          onClick={() => change.mutate({ label: [{ id, expected: offer, base: null }] })}
        >
          <span className="truncate">
            Label it <code>{shownLabel(offer, subject)}</code>
          </span>
        </Button>
      )}
      {workspace && <KeptAlias workspace={workspace} kept={kept} />}
      <ButtonLink
        small
        variant="ghost"
        prefetch={false}
        href={hrefIn(workspaceId, "/tune", {
          view: "cases",
          ...(subject !== "names" && { subject }),
          caseId: id,
        })}
      >
        {expected || offer ? "Open in Tune" : "Label it in Tune"}
      </ButtonLink>
      <ErrorNotice error={change.error} className="w-full" />
    </>
  );
}

function KeptAlias({ workspace, kept }: { workspace: StoredWorkspace; kept: StoredCase }) {
  return <AliasAction alias={useAlias(workspace, kept)} />;
}
