import { Plus } from "lucide-react";
import type { StoredWorkspace } from "@/lib/api/replies.ts";
import { Button } from "../ui/button.tsx";
import { ToolEditor } from "./editor/tool-editor.tsx";
import { NEW_TOOL, openTool, useOpenTool } from "./open-tool.ts";

export function ToolsView({ workspace }: { workspace: StoredWorkspace }) {
  const open = useOpenTool();
  return (
    <div className="flex min-h-0 flex-1">
      <div className="flex w-80 flex-col gap-2 overflow-y-auto border-r p-3">
        <Button icon={Plus} onClick={() => openTool(NEW_TOOL)}>
          New tool
        </Button>
        <ul aria-label="Tools">
          {workspace.tools.map(({ name }) => (
            <li key={name} aria-label={name}>
              <button type="button" className="py-1 font-mono" onClick={() => openTool(name)}>
                {name}
              </button>
            </li>
          ))}
        </ul>
      </div>
      {open !== undefined && <ToolEditor key={open} workspace={workspace} name={open} />}
    </div>
  );
}
