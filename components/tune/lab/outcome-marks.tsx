import { formatCount } from "@/lib/base/text.ts";
import { OUTCOME_WORDING } from "@/lib/tuning/lab/labels.ts";
import type { CaseOutcome, Tally } from "@/lib/tuning/lab/outcomes.ts";
import type { Subject } from "@/lib/workspace/case-subject.ts";
import { OUTCOME_COLOURS } from "./looks.ts";

type OutcomeMarksProps = {
  subject: Subject;
  tally: Tally;
  order: readonly CaseOutcome[];
  /** What the bar stands for. */
  name: string;
  className: string;
  onPick(outcome: CaseOutcome): void;
};

/** The segments of a stacked bar. They are no tab stops: by keyboard, `OutcomeCounts` opens the same cases. */
export function OutcomeMarks({ subject, tally, order, name, className, onPick }: OutcomeMarksProps) {
  const labelOf = (outcome: CaseOutcome): string =>
    `${OUTCOME_WORDING[subject][outcome].label}: ${formatCount(tally[outcome])}, ${name}`;
  return order
    .filter((outcome) => tally[outcome] > 0)
    .map((outcome) => (
      <button
        key={outcome}
        type="button"
        tabIndex={-1}
        title={labelOf(outcome)}
        aria-label={labelOf(outcome)}
        onClick={() => onPick(outcome)}
        style={{ flexGrow: tally[outcome], background: OUTCOME_COLOURS[outcome] }}
        className={`basis-0 hover:brightness-110 ${className}`}
      />
    ));
}
