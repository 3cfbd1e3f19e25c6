import { Check } from "lucide-react";
import { applyEdit } from "@/lib/workspace/apply-edit.ts";
import { hrefIn } from "../../data/current-workspace.ts";
import { useApplyPolicy } from "../../data/policy-history.ts";
import { setUrlState } from "../../data/use-url-state.ts";
import { policyChanges } from "../../timeline/policy-changes.ts";
import { Button, ButtonLink } from "../../ui/button.tsx";
import { ErrorNotice } from "../../ui/notice.tsx";
import { TuneExportButton } from "../export-button.tsx";
import { PolicyHistoryButton } from "../history-button.tsx";
import { patchFor, writeDraft } from "./draft.ts";
import { SkipRender } from "./skip-render.tsx";
import type { Lab } from "./use-lab.ts";

/** What can be done with the settings being tried: apply, discard or export them, or go back to earlier ones. */
export function DraftActions({ lab }: { lab: Lab }) {
  const { workspace, draft, saved, cases, catalogs } = lab;
  const apply = useApplyPolicy(workspace.id);
  const changes = policyChanges(saved, draft);
  const patch = patchFor(draft, saved);
  const patched = applyEdit(workspace, { type: "patch-policy", patch });
  const forgetDraft = (): void => setUrlState(writeDraft(new URLSearchParams(location.search), saved, saved));

  return (
    <div className="@container flex shrink-0 flex-wrap items-center justify-end gap-1.5 border-t bg-surface px-4 py-2">
      <ErrorNotice error={apply.error} className="w-full" />
      <p
        role="status"
        className="flex min-w-0 flex-1 basis-full items-center gap-1.5 text-xs text-muted @xl:basis-0"
      >
        {changes.length > 0 && (
          <span title={changes.join(", ")} className="truncate font-mono text-ink">
            {changes.join(", ")}
          </span>
        )}
        {changes.length === 0 &&
          (apply.isSuccess ? "Applied. The next chat uses this policy." : "This is the saved policy.")}
      </p>
      {changes.length > 0 && (
        <Button variant="ghost" className="px-2!" onClick={() => lab.commit(saved, "push")}>
          Discard
        </Button>
      )}
      <SkipRender when={lab.isSliding}>
        <PolicyHistoryButton workspace={workspace} />
        <TuneExportButton
          workspace={workspace}
          policy={patched.ok ? patched.workspace.policy : workspace.policy}
          cases={cases}
          catalogs={catalogs.others}
        />
      </SkipRender>
      {changes.length === 0 && apply.isSuccess ? (
        <ButtonLink href={hrefIn(workspace.id, "/")}>Try it in a chat</ButtonLink>
      ) : (
        <Button
          variant="primary"
          icon={Check}
          disabled={changes.length === 0}
          busy={apply.isPending}
          onClick={() => apply.mutate({ patch, note: "Applied in Tune" }, { onSuccess: forgetDraft })}
        >
          Apply
        </Button>
      )}
    </div>
  );
}
