import { isSame } from "../base/json/value.ts";
import { refuse } from "../formats/failure.ts";
import { configSchema } from "../validator/schema.ts";
import type { Knob, KnobValues } from "./schema.ts";
import { labelOf, type Setup, settingOf } from "./settings.ts";

/**
 * A lesson's workspace with a learner's settings, and for the other knobs those that it starts with.
 * @throws {FormatError} that names the setting, for a value that it cannot have.
 */
export function setupOf(
  { workspace, knobs }: { workspace: Setup; knobs: readonly Knob[] },
  settings: KnobValues,
): Setup {
  return knobs.reduce((setup, knob) => {
    const { control, targetsIn, read, write } = settingOf(knob);
    const value = Object.hasOwn(settings, knob.id) ? String(settings[knob.id]) : knob.start;
    const fail = (problem: string) => refuse(`${labelOf(knob)}. ${problem}`);
    if (!targetsIn(workspace).some((target) => isSame(target, knob.target)))
      fail("The lesson has no such setting.");
    // Text cannot spell every value, such as a choice with a comma in it, so one that is unchanged is left alone.
    if (value === read(setup, knob.target)) return setup;
    if ("choices" in control && !Object.hasOwn(control.choices, value))
      fail(`Choose one of ${Object.keys(control.choices).join(", ")}.`);
    if ("max" in control && !Number.isFinite(Number(value.trim() || Number.NaN))) fail("Give a number.");
    const changed = write(setup, value, knob.target);
    const problem = configSchema.safeParse(changed).error?.issues[0];
    return problem ? fail(problem.message) : changed;
  }, workspace);
}
