import { CircleCheck, Undo2, X } from "lucide-react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { describeStrandedRules } from "@/lib/workspace/rule-cover.ts";
import { useStoredState } from "../data/use-stored-state.ts";
import { useEditWorkspace } from "../data/workspaces.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { type LastImport, lastImportKey, undoEdits } from "./last-import.ts";

export function UndoNotice({ workspace }: { workspace: StoredWorkspace }) {
  const [last, setLast] = useStoredState<LastImport>("session", lastImportKey(workspace.id));
  const edit = useEditWorkspace(workspace.id);
  if (!last) return null;

  const earlier = new Set(last.before.map(({ name }) => name));
  const added = new Set(last.after.flatMap(({ name }) => (earlier.has(name) ? [] : name)));
  const stranded = describeStrandedRules(workspace, added);
  const dismiss = (): void => setLast(undefined);
  // A refusal is shown from `edit`.
  const undo = () => edit.mutateAsync(undoEdits(workspace, last)).then(dismiss, () => {});

  return (
    <div className="fixed inset-x-3 bottom-4 z-40 mx-auto flex w-fit max-w-xl flex-col gap-2 rounded-xl border bg-surface p-2 text-sm shadow-lg">
      <div role="status" className="flex items-center gap-2 pl-1.5">
        <CircleCheck aria-hidden className="text-ok" />
        <span className="mr-2 min-w-0 flex-1">
          {last.summary}
          {stranded && <span className="block text-xs text-warn">If you undo it, {stranded}</span>}
        </span>
        <Button small icon={Undo2} busy={edit.isPending} onClick={undo}>
          Undo import
        </Button>
        <IconButton icon={X} label="Dismiss" onClick={dismiss} />
      </div>
      <ErrorNotice error={edit.error} />
    </div>
  );
}
