import { Plus, Undo2, X } from "lucide-react";
import { PRESET_NAMES, PRESETS, type PresetName } from "@/lib/compare/presets.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { useModelChoice } from "../data/model-choice.ts";
import { ModelPicker } from "../model/model-button.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { Select } from "../ui/field.tsx";
import { Segmented } from "../ui/segmented.tsx";
import { Switch } from "../ui/switch.tsx";
import type { BatchSetup, ColumnChoice } from "./setup.ts";

type Props = { setup: BatchSetup; onChange(changes: Partial<BatchSetup>): void };

export function ColumnFields({ setup, onChange, least, most }: Props & { least: number; most: number }) {
  const { columns } = setup;
  const [sharedModel] = useModelChoice();
  const unused = PRESET_NAMES.find((name) => columns.every(({ preset }) => preset !== name)) ?? "workspace";
  return (
    <div className="grid gap-2 sm:grid-cols-[repeat(auto-fit,minmax(15rem,1fr))]">
      {columns.map((column, at) => {
        const name = `column ${at + 1}`;
        const change = (changes: Partial<ColumnChoice>): void =>
          onChange({ columns: columns.with(at, { ...column, ...changes }) });
        return (
          <div key={name} className="flex min-w-0 flex-col gap-1 rounded-lg border bg-canvas p-1.5">
            <div className="flex items-center gap-1">
              <Select
                aria-label={`Policy of ${name}`}
                title={PRESETS[column.preset].note}
                className="flex-1"
                value={column.preset}
                onChange={({ target }) => change({ preset: target.value as PresetName })}
              >
                {PRESET_NAMES.map((preset) => (
                  <option key={preset} value={preset}>
                    {PRESETS[preset].label}
                  </option>
                ))}
              </Select>
              <IconButton
                icon={X}
                label={`Remove ${name}`}
                disabled={columns.length <= least}
                onClick={() => onChange({ columns: columns.toSpliced(at, 1) })}
              />
            </div>
            <div className="flex items-center justify-between gap-1">
              <ModelPicker
                name={`Model of ${name}`}
                model={column.model ?? sharedModel}
                onChoose={(model) => change({ model })}
              />
              {column.model && (
                <IconButton
                  icon={Undo2}
                  label={`Use the shared model in ${name}`}
                  onClick={() => change({ model: undefined })}
                />
              )}
            </div>
          </div>
        );
      })}
      {columns.length < most && (
        <Button
          variant="ghost"
          icon={Plus}
          className="h-auto! min-h-9 rounded-lg border border-dashed"
          onClick={() => onChange({ columns: [...columns, { preset: unused }] })}
        >
          Add a column
        </Button>
      )}
    </div>
  );
}

/** Whether a batch's unattended runs approve calls, and whether they reach real MCP servers. */
export function EffectFields({ setup, onChange, workspace }: Props & { workspace: StoredWorkspace }) {
  return (
    <>
      <Segmented
        label="A call that needs approval is"
        options={{ approve: "Approved", deny: "Denied" }}
        value={setup.approvals}
        onChange={(approvals) => onChange({ approvals })}
        className="max-w-64"
      />
      {workspace.tools.some(({ behavior }) => behavior?.type === "mcp") && (
        <div className="max-w-md">
          <Switch
            label="Really call MCP tools"
            hint={
              setup.realMcp
                ? "Every run can have real effects, even on a damaged call."
                : "They give labelled mock results, and their servers are not contacted."
            }
            checked={setup.realMcp}
            onChange={(realMcp) => onChange({ realMcp, approvals: realMcp ? "deny" : "approve" })}
          />
        </div>
      )}
    </>
  );
}

export function describeEffects({ approvals, realMcp }: Pick<BatchSetup, "approvals" | "realMcp">): string {
  const answer = approvals === "approve" ? "approved" : "denied";
  return `Calls that need approval are ${answer}. ${realMcp ? "MCP tools are really called" : "No MCP server is called"}.`;
}
