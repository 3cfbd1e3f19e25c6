import { MousePointerClick } from "lucide-react";
import { useMemo, useState } from "react";
import { plural } from "@/lib/base/text.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import type { LintReport } from "@/lib/lint/lint.ts";
import { discardDrafts } from "../data/use-draft.ts";
import { EmptyState } from "../ui/empty-state.tsx";
import { DeleteItemsDialog } from "./delete-dialog.tsx";
import { describeDeletion } from "./editor/references.ts";
import { ToolEditor } from "./editor/tool-editor.tsx";
import { ToolBrowser } from "./list/tool-browser.tsx";
import { ListPane } from "./list-pane.tsx";
import { openItem, useOpenItem } from "./open-item.ts";

const MOST_NAMED = 5;

export function ToolsView({
  workspace,
  report,
}: {
  workspace: StoredWorkspace;
  report: LintReport | undefined;
}) {
  const open = useOpenItem("tool");
  const names = useMemo(() => new Set(workspace.tools.map(({ name }) => name)), [workspace.tools]);
  const [doomed, setDoomed] = useState<{ names: string[]; effects: string }>();
  const askToDelete = (some: string[]): void =>
    setDoomed({ names: some, effects: describeDeletion(workspace, new Set(some)) });

  function forget(deleted: string[]): void {
    discardDrafts(`tool-drafts:${workspace.id}`, deleted);
    if (open !== undefined && deleted.includes(open)) openItem("tool", undefined, "replace");
  }

  const shared = { workspace, names, report };
  return (
    <div className="flex min-h-0 flex-1">
      <ListPane isCovered={open !== undefined}>
        <ToolBrowser {...shared} open={open} onDelete={askToDelete} />
      </ListPane>
      {open !== undefined ? (
        <ToolEditor key={open} {...shared} name={open} onDelete={() => askToDelete([open])} />
      ) : (
        <div className="flex flex-1 max-md:hidden">
          <EmptyState icon={MousePointerClick} title="Pick a tool">
            Edit its parameters and behaviour, and call it through the gates. Tick several to change them
            together.
          </EmptyState>
        </div>
      )}
      {doomed && (
        <DeleteItemsDialog
          workspaceId={workspace.id}
          what={plural(doomed.names.length, "tool")}
          edit={{ type: "remove-tools", names: doomed.names }}
          onDeleted={() => forget(doomed.names)}
          onClose={() => setDoomed(undefined)}
        >
          <code>{doomed.names.slice(0, MOST_NAMED).join(", ")}</code>
          {doomed.names.length > MOST_NAMED && " and others"} {doomed.effects}
        </DeleteItemsDialog>
      )}
    </div>
  );
}
