import { Check } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { useEffect, useMemo } from "react";
import { isSame } from "@/lib/base/json/value.ts";
import { resolvePolicy } from "@/lib/validator/policy.ts";
import type { Policy } from "@/lib/validator/schema.ts";
import { mergePatch } from "@/lib/workspace/merge.ts";
import { hrefIn } from "../../data/current-workspace.ts";
import { useApplyPolicy } from "../../data/policy-history.ts";
import { useStoredState } from "../../data/use-stored-state.ts";
import { setUrlState } from "../../data/use-url-state.ts";
import { policyChanges } from "../../timeline/policy-changes.ts";
import { Button, ButtonLink } from "../../ui/button.tsx";
import { ConflictNotice } from "../../ui/conflict.tsx";
import { ErrorNotice } from "../../ui/notice.tsx";
import { TuneExportButton } from "../export-button.tsx";
import { PolicyHistoryButton } from "../history-button.tsx";
import { mergeDraft, patchFor, writeDraft } from "./draft.ts";
import { SkipRender } from "./skip-render.tsx";
import type { Lab } from "./use-lab.ts";

/** What can be done with the settings being tried: apply, discard or export them, or go back to earlier ones. */
export function DraftActions({ lab }: { lab: Lab }) {
  const { workspace, draft, saved, cases, catalogs } = lab;
  const apply = useApplyPolicy(workspace.id);
  const changes = policyChanges(saved, draft);
  const patch = patchFor(draft, saved);
  const { conflicts, choose } = useConflicts(lab);
  // True only while what was applied is still in force.
  const isApplied =
    apply.isSuccess &&
    changes.length === 0 &&
    isSame(mergePatch(workspace.policy, apply.variables.patch), workspace.policy);
  const forgetDraft = (): void => setUrlState(writeDraft(new URLSearchParams(location.search), saved, saved));

  function discard(): void {
    apply.reset();
    lab.commit(saved, "push");
  }

  return (
    <div className="@container flex shrink-0 flex-wrap items-center justify-end gap-1.5 border-t bg-surface px-4 py-2">
      <ConflictNotice conflicts={conflicts} onChoose={choose} />
      <ErrorNotice error={apply.error} className="w-full" />
      <p
        role="status"
        className="flex min-w-0 flex-1 basis-full items-center gap-1.5 text-xs text-muted @xl:basis-0"
      >
        {changes.length > 0 && (
          <span title={changes.join(", ")} className="line-clamp-2 font-mono text-ink">
            {changes.join(", ")}
          </span>
        )}
        {changes.length === 0 &&
          (isApplied ? "Applied. The next chat uses this policy." : "This is the saved policy.")}
      </p>
      {changes.length > 0 && (
        <Button variant="ghost" className="px-2!" onClick={discard}>
          Discard
        </Button>
      )}
      <SkipRender when={lab.isSliding}>
        <PolicyHistoryButton workspace={workspace} />
        <TuneExportButton
          workspace={workspace}
          policy={mergePatch(workspace.policy, patch)}
          cases={cases}
          catalogs={catalogs.others}
        />
      </SkipRender>
      {isApplied ? (
        <ButtonLink href={hrefIn(workspace.id, "/")}>Try it in a chat</ButtonLink>
      ) : (
        <Button
          variant="primary"
          icon={Check}
          disabled={changes.length === 0 || conflicts.length > 0}
          busy={apply.isPending}
          onClick={() =>
            apply.mutate(
              { patch, base: workspace.policy, note: "Applied in Tune" },
              { onSuccess: forgetDraft },
            )
          }
        >
          Apply
        </Button>
      )}
    </div>
  );
}

/** The settings that were saved elsewhere while the draft changed them too. */
function useConflicts({ workspace: { id, policy }, commit }: Lab) {
  const params = useSearchParams();
  // The policy that the draft was begun on. It follows the saved one for as long as that raises no conflict.
  const [base, setBase] = useStoredState<Policy>("session", `tune-base:${id}`);
  const merged = useMemo(() => mergeDraft(params, base ?? policy, policy), [params, base, policy]);
  const { conflicts } = merged;
  const isClear = conflicts.length === 0;
  useEffect(() => {
    if (isClear) setBase(policy);
  }, [isClear, policy, setBase]);

  function choose(side: "mine" | "theirs"): void {
    setBase(policy);
    commit(resolvePolicy(merged[side]));
  }
  return { conflicts, choose };
}
