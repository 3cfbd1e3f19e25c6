import { useMemo } from "react";
import { exportWorkspace } from "@/lib/formats/workspace-file.ts";
import type { Workspace } from "@/lib/workspace/schema.ts";
import { useWorkspace } from "../data/workspaces.ts";
import { Dialog } from "../ui/dialog.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { Loading } from "../ui/spinner.tsx";
import { ExportOutput } from "./export-output.tsx";

export const WORKSPACE_FILE_HINT =
  "One file with the workspace's tools, mocks, rules, policy and files. It imports again, and configures the library and the command line. It holds no keys, tokens or runs.";

export default function WorkspaceExportDialog({ id, onClose }: { id: string; onClose(): void }) {
  const { data: workspace, error, isPending } = useWorkspace(id);
  return (
    <Dialog title="Export workspace" shape="wide" onClose={onClose}>
      <p className="text-muted">{WORKSPACE_FILE_HINT}</p>
      {isPending && <Loading label="Loading the workspace" />}
      <ErrorNotice error={error} />
      {workspace && <WorkspaceOutput workspace={workspace} />}
    </Dialog>
  );
}

export function WorkspaceOutput({ workspace }: { workspace: Workspace }) {
  const text = useMemo(() => exportWorkspace(workspace), [workspace]);
  return <ExportOutput text={text} workspaceName={workspace.name} suffix="workspace.json" />;
}
