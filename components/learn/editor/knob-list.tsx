import { X } from "lucide-react";
import { useMemo } from "react";
import { groupBy } from "@/lib/base/collections.ts";
import type { Knob } from "@/lib/lessons/schema.ts";
import {
  labelOf,
  SETTINGS,
  type SettingName,
  type SettingTarget,
  settingOf,
} from "@/lib/lessons/settings.ts";
import { LESSON_LIMITS } from "@/lib/lessons/vocabulary.ts";
import { IconButton } from "../../ui/button.tsx";
import { Select } from "../../ui/field.tsx";
import { Section } from "../../ui/section.tsx";
import { KnobField } from "../knob-field.tsx";
import type { FormProps } from "./draft.ts";

/** The settings that a learner may change. `called` are the names of the run's calls. */
export function KnobList({
  draft: { knobs },
  material: { workspace },
  change,
  called,
}: FormProps & { called: string[] }) {
  const offers = useMemo(
    () =>
      (Object.keys(SETTINGS) as SettingName[]).flatMap((setting) => {
        const { needsModel, targetsIn } = settingOf({ setting });
        return needsModel ? [] : { setting, targets: targetsIn(workspace) };
      }),
    [workspace],
  );
  const taken = new Set(knobs.map(labelOf));
  const freeTargets = (setting: SettingName): SettingTarget[] =>
    offers
      .find((offer) => offer.setting === setting)
      ?.targets.filter((target) => !taken.has(labelOf({ setting, target }))) ?? [];

  /** It begins as the run had it. */
  function knobFor(id: string, setting: SettingName, target: SettingTarget): Knob {
    const value = settingOf({ setting }).read(workspace, target);
    return { id, setting, target: [...target], start: value, solution: value };
  }

  function add(setting: SettingName): void {
    const targets = freeTargets(setting);
    const target = targets.find(([name = ""]) => called.includes(name)) ?? targets[0] ?? [];
    change({ knobs: [...knobs, knobFor(Date.now().toString(36), setting, target)] });
  }

  const addable = groupBy(
    offers.filter(({ setting }) => freeTargets(setting).length > 0),
    (offer) => settingOf(offer).area,
  );
  return (
    <Section title="Settings to try" className="gap-3!">
      {knobs.map((knob, index) => {
        const { id, setting } = knob;
        const { name } = settingOf(knob);
        const set = (changes: Partial<Knob>) => change({ knobs: knobs.with(index, { ...knob, ...changes }) });
        const targets = [knob.target, ...freeTargets(setting)];
        return (
          <fieldset
            key={id}
            aria-label={labelOf(knob)}
            className="flex min-w-0 flex-col gap-2 rounded-xl border p-3"
          >
            <div className="flex items-center gap-2">
              <span className="shrink-0 font-semibold">{name}</span>
              {knob.target.length > 0 && (
                <Select
                  aria-label={`What “${name}” is for`}
                  value={0}
                  onChange={({ target }) => set(knobFor(id, setting, targets[Number(target.value)] ?? []))}
                >
                  {targets.map((target, at) => (
                    <option key={target.join(" › ")} value={at}>
                      {target.join(" › ")}
                    </option>
                  ))}
                </Select>
              )}
              <IconButton
                icon={X}
                label={`Remove “${name}”`}
                className="ml-auto"
                onClick={() => change({ knobs: knobs.toSpliced(index, 1) })}
              />
            </div>
            <KnobField
              knob={knob}
              label="Starts as"
              value={knob.start}
              onChange={(start) => set({ start })}
            />
            <KnobField
              knob={knob}
              label="Your solution"
              value={knob.solution}
              onChange={(solution) => set({ solution })}
            />
          </fieldset>
        );
      })}
      <Select
        aria-label="Add a setting"
        className="self-start"
        disabled={knobs.length >= LESSON_LIMITS.knobs}
        value=""
        onChange={({ target }) => add(target.value as SettingName)}
      >
        <option value="">Add a setting…</option>
        {[...addable].map(([area, group]) => (
          <optgroup key={area} label={area}>
            {group.map((offer) => (
              <option key={offer.setting} value={offer.setting}>
                {settingOf(offer).name}
              </option>
            ))}
          </optgroup>
        ))}
      </Select>
    </Section>
  );
}
