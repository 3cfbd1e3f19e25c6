import { Play } from "lucide-react";
import { Button } from "../ui/button.tsx";
import { InlineCode } from "../ui/inline-code.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { useLessonRuns } from "./progress.ts";
import type { StageProps } from "./stage-props.ts";

export function PredictStage({ lesson, progress: { prediction }, update }: StageProps) {
  const start = useLessonRuns(lesson);
  const run = (): void =>
    start.mutate(
      { checks: [0], settings: {} },
      { onSuccess: ([runId]) => update({ stage: "watch", runId, position: 0 }) },
    );

  return (
    <div className="relative min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto flex max-w-3xl flex-col gap-6 px-4 py-8 sm:px-6 lg:py-14">
        <p className="text-lg leading-relaxed lg:text-xl">
          <InlineCode text={lesson.situation} />
        </p>
        <fieldset className="flex flex-col gap-2">
          <legend className="mb-3 text-xl font-semibold tracking-tight lg:text-2xl">{lesson.question}</legend>
          {lesson.predictions.map(({ text }, index) => (
            <label
              key={text}
              className="flex cursor-pointer items-center gap-3 rounded-xl border bg-surface px-4 py-3 text-base hover:border-accent has-checked:border-accent has-checked:bg-accent-soft lg:text-lg"
            >
              <input
                type="radio"
                name="prediction"
                className="size-4 shrink-0"
                checked={index === prediction}
                onChange={() => update({ prediction: index })}
              />
              <span>
                <InlineCode text={text} />
              </span>
            </label>
          ))}
        </fieldset>
        <ErrorNotice error={start.error} />
        <Button
          variant="primary"
          icon={Play}
          className="h-10! self-start px-4! text-base!"
          disabled={prediction === undefined}
          busy={start.isPending}
          onClick={run}
        >
          Run it and see
        </Button>
      </div>
    </div>
  );
}
