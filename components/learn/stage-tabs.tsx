const STAGES = { predict: "Predict", watch: "Watch", fix: "Fix" };

export type LessonStage = keyof typeof STAGES;

type Props = { stage: LessonStage; isLocked?: boolean; onChange(stage: LessonStage): void };

/** While it `isLocked`, only the first stage is open. */
export function StageTabs({ stage, isLocked, onChange }: Props) {
  return (
    <ol aria-label="Stages" className="flex gap-1">
      {(Object.keys(STAGES) as LessonStage[]).map((each, index) => (
        <li key={each}>
          <button
            type="button"
            disabled={isLocked && index > 0}
            aria-current={each === stage ? "step" : undefined}
            onClick={() => onChange(each)}
            className="h-7 rounded-md px-2.5 text-xs font-medium text-muted enabled:hover:bg-sunken disabled:opacity-50 aria-[current]:bg-accent-soft aria-[current]:text-accent"
          >
            {index + 1} {STAGES[each]}
          </button>
        </li>
      ))}
    </ol>
  );
}
