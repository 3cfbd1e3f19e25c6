import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { api } from "../data/api.ts";
import { runInThisTab } from "../modes/code/this-tab.ts";
import { Button } from "../ui/button.tsx";
import { InlineCode } from "../ui/inline-code.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { runsCode } from "./lessons.ts";
import { ProblemTable } from "./problem-table.tsx";
import type { StageProps } from "./progress.ts";

export function PredictStage({ lesson, progress: { prediction }, update }: StageProps) {
  const start = useMutation({
    async mutationFn() {
      if (lesson.recording) return undefined;
      const { id } = await api("POST", "/api/lessons/{id}/runs", { params: { id: lesson.id }, body: {} });
      if (runsCode(lesson.checks[0])) runInThisTab(id);
      return id;
    },
    onSuccess: (runId) => update({ stage: "watch", runId, position: 0 }),
  });

  return (
    <div className="relative min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto flex max-w-3xl flex-col gap-6 px-4 py-8 sm:px-6 lg:py-14">
        <p className="text-lg leading-relaxed whitespace-pre-wrap wrap-anywhere empty:hidden lg:text-xl">
          <InlineCode text={lesson.situation} />
        </p>
        {lesson.problems && <ProblemTable problems={lesson.problems} />}
        <fieldset className="flex min-w-0 flex-col gap-2 wrap-anywhere">
          <legend className="mb-3 text-xl font-semibold tracking-tight lg:text-2xl">
            <InlineCode text={lesson.question} />
          </legend>
          {lesson.predictions.map((text, index) => (
            <label
              key={index}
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
          onClick={() => start.mutate()}
        >
          {lesson.recording ? "See what happened" : "Run it and see"}
        </Button>
      </div>
    </div>
  );
}
