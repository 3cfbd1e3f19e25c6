import { FolderTree } from "lucide-react";
import { DEFAULT_TIME_LIMIT_MS } from "@/lib/modes/code/vocabulary.ts";
import type { ControlsProps } from "../../data/controls-props.ts";
import { setUrlState, useUrlState } from "../../data/use-url-state.ts";
import { Button } from "../../ui/button.tsx";
import { NumberField } from "../../ui/number-field.tsx";
import { TreeDialog } from "./tree-dialog.tsx";

export default function Controls({ workspace, options, onChange }: ControlsProps) {
  const file = useUrlState("py");
  return (
    <div className="flex flex-wrap items-center justify-between gap-2">
      <Button small variant="ghost" icon={FolderTree} onClick={() => setUrlState({ py: "servers" }, "push")}>
        Browse <code>./servers</code>
      </Button>
      <NumberField
        label="Time limit"
        unit="s"
        min={1}
        max={120}
        step={1}
        defaultValue={DEFAULT_TIME_LIMIT_MS / 1000}
        value={(options.timeLimitMs ?? DEFAULT_TIME_LIMIT_MS) / 1000}
        onCommit={(seconds) =>
          onChange({ ...options, timeLimitMs: seconds === null ? undefined : seconds * 1000 })
        }
      />
      {file && (
        <TreeDialog
          tools={workspace.tools}
          file={file}
          onOpen={(py) => setUrlState({ py })}
          onClose={() => setUrlState({ py: null })}
        />
      )}
    </div>
  );
}
