import { useQueryClient } from "@tanstack/react-query";
import { LIMITS } from "@/lib/base/limits.ts";
import { plural } from "@/lib/base/text.ts";
import type { AddCasesReply, ChangeCasesRequest } from "@/lib/contract/cases.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { mergeCases } from "@/lib/tuning/cases/merge.ts";
import type { Case } from "@/lib/workspace/cases.ts";
import { savedMessageCases, savedMessageOf } from "@/lib/workspace/message-cases.ts";
import type { NewCases } from "../../data/cases.ts";
import { useEditWorkspace, workspaceKey } from "../../data/workspaces.ts";

/** Adds, labels and removes saved messages by the same requests as other cases. Each is an edit of the workspace. */
export function useMessageWrites(workspace: StoredWorkspace) {
  const client = useQueryClient();
  const edit = useEditWorkspace(workspace.id);
  // An undo runs long after the render that made it.
  const latest = () =>
    savedMessageCases(
      (client.getQueryData<StoredWorkspace>(workspaceKey(workspace.id)) ?? workspace).intentTests,
    );
  const save = (cases: readonly Case[]) =>
    edit.mutateAsync([{ type: "set-intent-tests", tests: cases.map(savedMessageOf) }]);

  return {
    isPending: edit.isPending,

    async add({ cases, relabel }: NewCases): Promise<AddCasesReply> {
      const kept = latest();
      const merge = mergeCases(kept, cases, relabel);
      const room = LIMITS.savedMessages - kept.length;
      if (merge.added.length > room) {
        const limit = `A workspace holds at most ${plural(LIMITS.savedMessages, "saved message")}`;
        throw new Error(
          `${limit}, and this one has room for ${plural(room, "more message")}. Delete some first.`,
        );
      }
      const updated = new Map(merge.updated.map((item) => [item.id, item]));
      await save([...kept.map((item) => updated.get(item.id) ?? item), ...merge.added]);
      return { ...merge, added: savedMessageCases(merge.added.map(savedMessageOf)) };
    },

    async change(request: ChangeCasesRequest): Promise<ChangeCasesRequest> {
      const labels = new Map(request.label?.map(({ id, expected }) => [id, expected]));
      const removed = new Set(request.remove);
      const kept = latest().filter(({ id }) => !removed.has(id));
      await save(kept.map((item) => ({ ...item, expected: labels.get(item.id) ?? item.expected })));
      return request;
    },
  };
}
