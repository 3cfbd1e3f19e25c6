import type { RunOptions } from "../../events/schema.ts";
import type { Timeline } from "../../events/timeline.ts";
import type { ArrowKind } from "../../reports/mode-report.ts";
import type { Example, Workspace } from "../../workspace/schema.ts";

/** The workspace id that lessons' runs are stored under. No real workspace has it. */
export const LESSON_WORKSPACE = "lessons";

/** All that a lesson's run depends on. It exists only for that run: no stored workspace is read or changed. */
export type Setup = Workspace & { options?: RunOptions };

/** Something in the catalog, the rules or the policy that the learner may change. */
export type Knob = {
  id: string;
  area: "Catalog" | "Rules" | "Policy";
  label: string;
  hint?: string;
  initial: string;
  apply(setup: Setup, value: string): Setup;
} & (
  | { control: "choice"; choices: Record<string, string> }
  | { control: "number"; max: number; step: number }
  | { control: "text"; isLong?: boolean }
);

/** By knob, the values that the learner has set. */
export type Settings = Record<string, string>;

/** A real run, and what must be true of it. */
export type Check = Pick<Example, "prompt" | "mode" | "fault"> & {
  goal: string;
  passes(timeline: Timeline): boolean;
};

export type Lesson = {
  id: string;
  title: string;
  summary: string;
  situation: string;
  question: string;
  /** `holds` tells, from the run itself, whether a prediction came true. */
  predictions: { text: string; holds(timeline: Timeline): boolean }[];
  /** What to notice, at the first frame of each kind. */
  notes: Partial<Record<ArrowKind, string>>;
  task: string;
  hint: string;
  workspace: Workspace;
  knobs: Knob[];
  /** The first is also the run that is watched. The others keep a fix from breaking something else. */
  checks: [Check, ...Check[]];
  takeaway: string;
};

export function setupOf({ workspace, knobs }: Lesson, settings: Settings): Setup {
  return knobs.reduce(
    (setup: Setup, knob) => knob.apply(setup, settings[knob.id] ?? knob.initial),
    workspace,
  );
}
