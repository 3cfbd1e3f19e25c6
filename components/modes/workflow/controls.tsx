import { ClipboardCheck } from "lucide-react";
import type { ControlsProps } from "../../data/controls-props.ts";
import { setUrlState, useUrlState } from "../../data/use-url-state.ts";
import { Button } from "../../ui/button.tsx";
import { Switch } from "../../ui/switch.tsx";
import { CheckDialog } from "./check-dialog.tsx";

export default function Controls({ workspace, options, onChange }: ControlsProps) {
  const isChecking = useUrlState("check") === "workflow";
  const { precheck = true } = options;
  return (
    <div className="flex items-center gap-3 pl-1">
      <Switch
        label="Pre-check"
        checked={precheck}
        onChange={(next) => onChange({ ...options, precheck: next })}
      />
      <span className="min-w-0 truncate text-xs text-muted max-sm:hidden">
        {precheck
          ? "The model is told of every invented tool."
          : "The model is told only “Validation Failed”."}
      </span>
      <Button
        small
        variant="ghost"
        icon={ClipboardCheck}
        className="ml-auto"
        onClick={() => setUrlState({ check: "workflow" })}
      >
        Check a workflow
      </Button>
      {isChecking && <CheckDialog workspace={workspace} onClose={() => setUrlState({ check: null })} />}
    </div>
  );
}
