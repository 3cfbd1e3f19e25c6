import { useEditWorkspace } from "../../data/workspaces.ts";
import { ErrorNotice } from "../../ui/notice.tsx";
import { Segmented } from "../../ui/segmented.tsx";

export function UnmatchedPolicy({ workspaceId, value }: { workspaceId: string; value: "allow" | "deny" }) {
  const edit = useEditWorkspace(workspaceId);
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2 px-3 py-3 @2xl:pl-12">
      <p className="flex-1 basis-56">
        <span className="font-medium">When no rule matches</span>
        <span className="block text-xs text-muted">
          A follow-up such as “yes, do it” keeps the previous message's intent, if that had one.
        </span>
      </p>
      <Segmented
        hideLabel
        label="When no rule matches"
        options={{ allow: "Allow tools", deny: "Deny tools" }}
        value={value}
        onChange={(unmatchedIntent) => edit.mutate([{ type: "patch-policy", patch: { unmatchedIntent } }])}
      />
      <ErrorNotice error={edit.error} className="w-full" />
    </div>
  );
}
