import { formatCount } from "@/lib/base/text.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import type { ImportMode, ToolChange } from "@/lib/formats/plan-import.ts";
import type { Import } from "@/lib/formats/read-import.ts";
import { withEdit } from "@/lib/workspace/apply-edit.ts";
import type { Edit } from "@/lib/workspace/edits.ts";
import { api, type BodyOf } from "../data/api.ts";
import { useOpenWorkspace } from "../data/use-open-workspace.ts";
import { writeStored } from "../data/use-stored-state.ts";
import { useEditWorkspace, useWorkspaceRequest } from "../data/workspaces.ts";
import { type LastImport, lastImportKey } from "./last-import.ts";

const COUNTED_STATUSES = ["added", "changed", "removed"] as const;

/** Saves previewed changes. */
export function useImportInto(id: string) {
  const { mutateAsync, error, isPending } = useEditWorkspace(id);

  async function save(
    workspace: StoredWorkspace,
    changes: readonly ToolChange[],
    mode: ImportMode,
  ): Promise<void> {
    const unsent = mode === "merge" ? "unchanged" : "removed";
    const tools = changes.flatMap(({ status, tool }) => (status === unsent ? [] : tool));
    const edit: Edit = { type: mode === "merge" ? "put-tools" : "set-tools", tools };
    await mutateAsync([edit]);
    const counts = COUNTED_STATUSES.flatMap((wanted) => {
      const { length } = changes.filter(({ status }) => status === wanted);
      return length > 0 ? `${formatCount(length)} ${wanted}` : [];
    });
    const last: LastImport = {
      summary: `Imported: ${counts.join(", ")}.`,
      before: workspace.tools,
      // Not the saved tools, which may hold what someone else changed meanwhile.
      after: withEdit(workspace, edit).tools,
      intents: workspace.intents,
    };
    writeStored("session", lastImportKey(id), last);
  }

  return { save, error, isPending };
}

/** Makes a workspace of an import, and opens its catalog. */
export function useCreateFromImport() {
  const open = useOpenWorkspace();
  const { mutateAsync, error, isPending } = useWorkspaceRequest((body: BodyOf<"POST", "/api/workspaces">) =>
    api("POST", "/api/workspaces", { body }),
  );
  const save = async ({ workspace, tools }: Import, name: string): Promise<void> =>
    open((await mutateAsync({ ...workspace, tools, name })).id, "/catalog");
  return { save, error, isPending };
}
