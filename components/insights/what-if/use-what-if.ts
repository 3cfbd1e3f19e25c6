import { useQueryClient } from "@tanstack/react-query";
import { useMemo } from "react";
import { isSame } from "@/lib/base/json/value.ts";
import type { InsightsFilter } from "@/lib/contract/insights.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import type { Proposal } from "@/lib/insights/schema.ts";
import type { Edit } from "@/lib/workspace/edits.ts";
import { api } from "../../data/api.ts";
import { useDraftList } from "../../data/use-draft-list.ts";
import { setUrlState } from "../../data/use-url-state.ts";
import { refreshWorkspace, useWorkspaceRequest, workspaceKey } from "../../data/workspaces.ts";
import { openView } from "../place.ts";
import { changesIn, editsBetween, rebaseDraft, withEdits, withProposal } from "./draft-edits.ts";
import { onlyAt, useReplay } from "./use-replay.ts";

const subjectOf = (edit: Edit): string => (edit.type === "put-tool" ? `tool ${edit.tool.name}` : edit.type);

/** The workspace's one draft, with its replay. */
export function useWhatIf(saved: StoredWorkspace, simulated: InsightsFilter["simulated"]) {
  const client = useQueryClient();
  const [kept, keep] = useDraftList<Edit>(`what-if:${saved.id}`, subjectOf);
  const { merged, drafted, edits, changes } = useMemo(() => {
    const merged = rebaseDraft(kept ?? [], saved);
    const drafted = withEdits(saved, merged.mine);
    return { merged, drafted, edits: editsBetween(saved, drafted), changes: changesIn(saved, drafted) };
  }, [kept, saved]);
  const replaying = useReplay(saved, edits, simulated);

  function discard(): void {
    keep(undefined);
    replaying.forget();
  }

  const applying = useWorkspaceRequest<void>(async () => {
    const { id } = saved;
    const body = { edits: onlyAt(saved, edits) };
    const applied = await api("PATCH", "/api/workspaces/{id}", { params: { id }, body }).catch(
      async (error) => {
        await refreshWorkspace(client, id);
        throw error;
      },
    );
    await client.cancelQueries({ queryKey: workspaceKey(id) });
    discard();
    client.setQueryData(workspaceKey(id), applied);
    return applied;
  });

  function setDrafted(next: StoredWorkspace): Edit[] {
    const nextEdits = editsBetween(saved, next);
    keep(nextEdits);
    applying.reset();
    return nextEdits;
  }

  function replay(draft = edits): void {
    applying.reset();
    // A list that the address still names was of an earlier result.
    setUrlState({ replayed: null });
    replaying.start(draft);
  }

  return {
    saved,
    drafted,
    changes,
    /** Until they are settled, the draft can be neither changed nor replayed. */
    conflicts: merged.conflicts,
    choose: (side: "mine" | "theirs") => void setDrafted(withEdits(saved, merged[side])),
    setDrafted,
    edit: (more: readonly Edit[]) => void setDrafted(withEdits(drafted, more)),
    holds: (proposal: Proposal): boolean =>
      edits.length > 0 && isSame(editsBetween(saved, withProposal(saved, drafted, proposal.edits)), edits),
    /** Adds proposals to the draft, and replays that. */
    tryOut(proposals: readonly Proposal[]): void {
      const next = proposals.reduce((draft, { edits }) => withProposal(saved, draft, edits), drafted);
      if (merged.conflicts.length === 0) replay(setDrafted(next));
      openView("what-if");
    },
    replaying,
    replay: () => replay(),
    applying,
    discard,
  };
}

export type WhatIf = ReturnType<typeof useWhatIf>;
