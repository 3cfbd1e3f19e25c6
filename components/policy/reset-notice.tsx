import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { useApplyPolicy } from "../data/policy-history.ts";
import { policyChanges } from "../timeline/policy-changes.ts";
import { Button } from "../ui/button.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";

/** Says how the policy differs from the defaults, since the examples' notes assume those. */
export function ResetNotice({ workspace }: { workspace: StoredWorkspace }) {
  const apply = useApplyPolicy(workspace.id);
  const changes = policyChanges({}, workspace.policy);
  if (changes.length === 0) return null;
  const patch = Object.fromEntries(Object.keys(workspace.policy).map((key) => [key, null]));
  const reset = (
    <Button
      small
      busy={apply.isPending}
      title="Tune's history keeps the present policy"
      onClick={() => apply.mutate({ patch, base: workspace.policy, note: "Reset to the defaults" })}
    >
      Reset to defaults
    </Button>
  );
  return (
    <>
      <Notice action={reset}>
        The examples may go differently under this workspace's policy: {changes.join(", ")}.
      </Notice>
      <ErrorNotice error={apply.error} />
    </>
  );
}
