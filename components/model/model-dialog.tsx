import { useState } from "react";
import type { Model, RealModel } from "@/lib/events/model.ts";
import { useServerInfo } from "../data/workspaces.ts";
import { Button } from "../ui/button.tsx";
import { Dialog, DialogActions } from "../ui/dialog.tsx";
import { Field, Select } from "../ui/field.tsx";
import { NumberField } from "../ui/number-field.tsx";
import { LocalModelForm } from "./local-model-form.tsx";
import { LOCAL_PRESET, PRESET_GROUPS, PRESETS, type Preset, presetOf, SIMULATED_PRESET } from "./presets.ts";
import { RealModelForm } from "./real-model-form.tsx";
import { Shortcuts } from "./shortcuts.tsx";

type Props = { current: Model; onChoose(model: Model): void; onClose(): void };

export default function ModelDialog({ current, onChoose, onClose }: Props) {
  const [preset, setPreset] = useState(() => presetOf(current));
  const [seed, setSeed] = useState(current.provider === "simulated" ? (current.seed ?? 0) : 0);
  const servers = useServerInfo().data?.servers ?? [];
  const { provider } = preset;

  function use(model: Model): void {
    onChoose(model);
    onClose();
  }

  /** The current model when it belongs to this preset, so that its settings are there to edit. */
  function initialFor({ provider, baseUrl }: Preset): RealModel {
    if ("id" in current && current.provider !== "local" && presetOf(current) === preset) return current;
    const configured = servers.find(
      (server) => server.provider === provider && !PRESETS.some((each) => each.baseUrl === server.baseUrl),
    );
    const address = baseUrl ?? (provider === "openai-compatible" ? (configured?.baseUrl ?? "") : undefined);
    return { provider, baseUrl: address, id: "" } as RealModel;
  }

  return (
    <Dialog title="Model" onClose={onClose}>
      <Shortcuts
        servers={servers}
        isLocal={provider === "local"}
        onLocal={() => setPreset(LOCAL_PRESET)}
        onUse={use}
      />
      <Field label="Provider">
        {(control) => (
          <Select
            {...control}
            data-autofocus
            value={preset.label}
            onChange={(event) =>
              setPreset(PRESETS.find(({ label }) => label === event.target.value) ?? SIMULATED_PRESET)
            }
          >
            {Object.entries(PRESET_GROUPS).map(([group, presets]) => (
              <optgroup key={group} label={group}>
                {presets.map(({ label }) => (
                  <option key={label}>{label}</option>
                ))}
              </optgroup>
            ))}
          </Select>
        )}
      </Field>
      {provider === "simulated" || provider === "manual" ? (
        <>
          <p className="text-muted">
            {provider === "manual"
              ? "You play the model: type its calls, right or wrong, and read the feedback that it would get."
              : "A stand-in that needs no key. It picks tools by their words, and recovers only from what the feedback tells it. How often it succeeds says nothing about a real model."}
          </p>
          {provider === "simulated" && (
            <NumberField
              label="Seed"
              min={0}
              max={999_999}
              step={1}
              value={seed}
              onCommit={(next) => setSeed(next ?? 0)}
            />
          )}
          <DialogActions>
            <Button onClick={onClose}>Cancel</Button>
            <Button
              variant="primary"
              onClick={() => use(provider === "manual" ? { provider } : { provider, seed })}
            >
              Use this model
            </Button>
          </DialogActions>
        </>
      ) : provider === "local" ? (
        <LocalModelForm
          initial={current.provider === "local" ? current : { provider, id: "" }}
          onUse={use}
          onClose={onClose}
        />
      ) : (
        <RealModelForm
          key={preset.label}
          initial={initialFor(preset)}
          servers={servers}
          onUse={use}
          onCancel={onClose}
        />
      )}
    </Dialog>
  );
}
