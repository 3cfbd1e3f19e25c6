import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import type { Case, StoredCase } from "@/lib/workspace/cases.ts";
import { AliasAction } from "../../cases/alias-action.tsx";
import { useAlias } from "../../cases/use-alias.ts";
import { useCases, useChangeCases } from "../../data/cases.ts";
import { ErrorNotice } from "../../ui/notice.tsx";
import { LabelChoices } from "./label-choices.tsx";
import { ToolSearch } from "./tool-search.tsx";
import { indexOf, useCandidates } from "./use-candidates.ts";

/** Edits the label of one stored case. Each change is saved at once. */
export function CaseLabel({ workspace, case: given }: { workspace: StoredWorkspace; case: StoredCase }) {
  // Read from the cache, since the caller's copy can be stale until scoring has finished.
  const item = useCases(workspace.id).data?.find(({ id }) => id === given.id) ?? given;
  const change = useChangeCases(workspace.id);
  const candidates = useCandidates(workspace, item);
  const alias = useAlias(workspace, item);
  const { tools } = indexOf(workspace.tools);
  const label = (expected: Case["expected"]) => change.mutate({ label: [{ id: item.id, expected }] });
  return (
    <div className="flex min-w-0 flex-col gap-2">
      <LabelChoices item={item} candidates={candidates.slice(0, 3)} tools={tools} onChange={label} />
      <ToolSearch
        key={item.id}
        tools={tools}
        onPick={(name, isExtra) => label(isExtra ? [...(item.expected ?? []), name] : [name])}
      />
      <AliasAction alias={alias} />
      <ErrorNotice error={change.error} />
    </div>
  );
}
