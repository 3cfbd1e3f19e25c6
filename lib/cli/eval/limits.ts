import { SUBJECTS, type Subject } from "../../workspace/case-subject.ts";
import type { Evaluation, SubjectFigures } from "./score.ts";

export type Bound = { amount: number; unit: "cases" | "percent" };

const FLAGS = {
  minCorrect: "min-correct",
  maxMisleading: "max-misleading",
  maxMissed: "max-missed",
  maxRegressions: "max-regressions",
} as const;

type Name = keyof typeof FLAGS;

export type Bounds = Partial<Record<Name, Bound>>;

/** A limit that was set, and the number of cases that it was held against: all, or those of one `subject`. */
export type Limit = Bound & { name: (typeof FLAGS)[Name]; subject?: Subject; cases: number; ok: boolean };

const COUNTS: Record<Name, (figures: SubjectFigures) => number> = {
  minCorrect: ({ outcomes }) => outcomes.right + outcomes.silent,
  maxMisleading: ({ outcomes }) => outcomes.misleading,
  maxMissed: ({ outcomes }) => outcomes.missed,
  maxRegressions: ({ baseline }) => baseline?.regressions ?? 0,
};

/** A number limits all cases together. A share must hold for each subject, so that many names hide no bad values. */
export function applyLimits(bounds: Bounds, evaluation: Evaluation): Limit[] {
  const subjects = SUBJECTS.filter((subject) => evaluation.subjects[subject]);
  return (Object.keys(FLAGS) as Name[]).flatMap((name) => {
    const bound = bounds[name];
    if (!bound) return [];
    const isShare = bound.unit === "percent";
    const limitFor = (subject?: Subject): Limit => {
      const figures = (subject && evaluation.subjects[subject]) ?? evaluation;
      const cases = COUNTS[name](figures);
      const actual = isShare ? (100 * cases) / figures.cases : cases;
      const ok = name === "minCorrect" ? actual >= bound.amount : actual <= bound.amount;
      return { name: FLAGS[name], ...bound, subject, cases, ok };
    };
    return isShare && subjects.length > 1 ? subjects.map(limitFor) : limitFor();
  });
}
