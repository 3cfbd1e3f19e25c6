import type { Knob } from "../../lessons/schema.ts";
import type { SettingName } from "../../lessons/settings.ts";

export function knob(setting: SettingName, start: string, solution: string, ...target: string[]): Knob {
  return { id: setting, setting, target, start, solution };
}

/** A setting that the solution leaves as it is. */
export function decoy(setting: SettingName, start: string, ...target: string[]): Knob {
  return knob(setting, start, start, ...target);
}
